#!/usr/bin/env bash
# Runs a command on another device than the best one.
#   on_driver.sh BUILD_FOLDER baseline|swiftshader|mock|data-centre|webgpu|opengl COMMAND...
set -euo pipefail

mock=$1/tests/liblambent_mock_gpu.so.json
case $2 in
    baseline) export LAMBENT_BASELINE=1 ;;
    mock | data-centre) export VK_DRIVER_FILES=$mock LAMBENT_MOCK_GPU=$2 ;;
    webgpu | opengl)
        export LAMBENT_BACKEND=$2
        if ! "$1/bin/lambent" devices | grep -cx "  backend   $2" >/dev/null; then
            echo "A driver for $2 is not installed"
            exit 77
        fi
        ;;
    swiftshader)
        export VK_DRIVER_FILES=/usr/lib/chromium/vk_swiftshader_icd.json
        if [[ ! -f $VK_DRIVER_FILES ]]; then
            echo "SwiftShader, from Debian's chromium-common, is not installed"
            exit 77
        fi
        ;;
    *)
        echo "$2 is not one of baseline, swiftshader, mock, data-centre, webgpu, opengl" >&2
        exit 2
        ;;
esac
exec "${@:3}"
