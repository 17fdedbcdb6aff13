// wgpu-native, which is loaded at the first call.
#pragma once

#include <wgpu.h>

#include <memory>
#include <mutex>
#include <string_view>

#include "platform/library.h"

// A function of the library, by its name in the header.
#define WGPU(name)                                                                                \
    [] {                                                                                          \
        static const auto function = webgpu::library().find<decltype(&wgpu##name)>("wgpu" #name); \
        return webgpu::Call(function);                                                            \
    }()

namespace lambent::gpu::webgpu {

// Throws if it is not installed, or is of another version.
const platform::Library& library();

// OpenGL has one context for all threads, and wgpu aborts a thread that waits long for it. So once this has been
// called, calls take turns.
void take_turns();
std::unique_lock<std::recursive_mutex> wait_for_turn();

template <class Result, class... Arguments>
class Call {
public:
    explicit Call(Result (*function)(Arguments...)) : function_(function) {}

    Result operator()(Arguments... arguments) const {
        const std::unique_lock turn = wait_for_turn();
        return function_(arguments...);
    }

private:
    Result (*function_)(Arguments...);
};

struct Release {
#define RELEASES(Type) \
    void operator()(WGPU##Type object) const { WGPU(Type##Release)(object); }
    RELEASES(Adapter)
    RELEASES(BindGroup)
    RELEASES(BindGroupLayout)
    RELEASES(Buffer)
    RELEASES(CommandBuffer)
    RELEASES(CommandEncoder)
    RELEASES(ComputePassEncoder)
    RELEASES(ComputePipeline)
    RELEASES(Device)
    RELEASES(Instance)
    RELEASES(PipelineLayout)
    RELEASES(QuerySet)
    RELEASES(Queue)
    RELEASES(RenderPassEncoder)
    RELEASES(RenderPipeline)
    RELEASES(Sampler)
    RELEASES(ShaderModule)
    RELEASES(Surface)
    RELEASES(Texture)
    RELEASES(TextureView)
#undef RELEASES
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

inline WGPUStringView to_wgpu(std::string_view text) {
    return {text.data(), text.size()};
}

inline std::string_view text_of(WGPUStringView text) {
    return !text.data ? "" : text.length == WGPU_STRLEN ? text.data : std::string_view(text.data, text.length);
}

// wgpu tells of an error on the thread whose call made it, before that call returns.
void note_error(std::string_view message);
// Throws a device Error if this thread has had one since it last asked.
void check(std::string_view action);
// For a call that only finds out what a device can do.
bool forget_errors();

// Takes what a call has created, unless that failed.
template <class Handle>
Owned<Handle> checked(Handle created, std::string_view action) {
    Owned<Handle> owned(created);
    check(action);
    return owned;
}

}  // namespace lambent::gpu::webgpu
