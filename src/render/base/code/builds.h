// Users' shaders on the device, built at once or on other threads.
#pragma once

#include <future>
#include <map>

#include "gpu/device.h"
#include "lambent/error.h"
#include "render/base/code/compiler.h"
#include "render/base/code/usage.h"

namespace lambent {

struct ShaderBuild {
    CompiledShader shader;
    std::shared_ptr<gpu::ShaderSet> code;
};

class ShaderBuilds {
public:
    explicit ShaderBuilds(gpu::Device& device) : device_(device) {}

    // Starts a frame, as RenderOptions::live says. Returns whether `get` may now answer differently.
    bool begin_frame(bool live);
    // Of a shader that must have that hook. In a live frame, until it is built: its file's last good one, or null.
    std::shared_ptr<const ShaderBuild> get(const Asset<Shader>& shader, std::string_view hook);
    std::size_t pending() const;
    // The engine's shaders, compiled with those as they are first used. Null if they are the built-in ones.
    std::shared_ptr<gpu::ShaderSet> get(const Extras& extras);

private:
    using Result = std::shared_ptr<const ShaderBuild>;
    struct Attempt {
        std::filesystem::path file;
        std::uint64_t turn = 0;
        std::future<Result> job;
        Result build;
        std::optional<Error> error;
    };

    void start(Attempt& attempt, const Shader& shader, std::string_view hook);
    void finish(Attempt& attempt);

    gpu::Device& device_;
    bool live_ = false;
    std::uint64_t turns_ = 0;
    std::map<std::weak_ptr<const Shader>, std::map<std::string_view, Attempt>, std::owner_less<>> attempts_;  // by hook
    std::map<std::filesystem::path, std::pair<std::uint64_t, Result>> last_good_;  // with its turn
    std::map<Extras, std::shared_ptr<gpu::ShaderSet>> variants_;
};

}  // namespace lambent
