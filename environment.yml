name: lambent
channels:
  - conda-forge
dependencies:
  # Toolchain
  - cxx-compiler
  - gxx=15
  - cmake=4.4
  - ninja=1.13
  - ccache=4
  - mold=2
  - clang-tools=22
  - clang-22
  - shellcheck=0.11
  - glslang=16.6
  - spirv-tools
  # Vulkan, and Mesa's driver for CPUs
  - libvulkan-headers=1.4.341
  - libvulkan-loader=1.4.341
  - vulkan-validation-layers=1.4.341
  - vulkan-memory-allocator=3.3
  - mesa-lavapipe=26.2.3
  # WebGPU, and through it OpenGL, Metal and Direct3D
  - webgpu-headers
  - wgpu-native=27
  # Libraries
  - assimp=6.0.5
  - cli11=2.7
  - draco=1.5.7
  - entt=3.16
  - font-ttf-opensans=3
  - freetype=2.14
  - glfw=3.5
  - glm=1.0
  - gtest=1.18
  - harfbuzz=14
  - imgui=1.92.8
  - jolt-physics=5.5
  - libjpeg-turbo=3
  - libpng=1.6
  - libsndfile=1.2
  - libtiff=4
  - libwebp=1.6
  - libzip=1
  - lua=5.4
  - meshoptimizer=1.0.1
  - openal-soft=1.25
  - openexr=3.4
  - openimagedenoise=2.5
  - nlohmann_json=3.12
  - pugixml=1.15
  - tbb-devel=2023
  - zlib=1
  - zstd=1.5
  # Run, to write videos
  - ffmpeg=8
