#pragma once

#include <variant>

#include "core/files.h"
#include "gpu/acceleration.h"
#include "gpu/swapchain.h"

namespace lambent::gpu {

// Stands in for an optional input that is absent: zeros, of whichever type the shader declares.
struct Blank {};

// A resource for the shader variable of that name. A block without an instance name goes by its first member's.
struct Binding {
    using Resource = std::variant<Blank, BufferRange, ImageView, std::shared_ptr<TextureTable>>;

    std::string_view name;
    Resource resource;
    bool is_shared = false;  // it is given to many pipelines, so it is no error if this one lacks it
};

// With no image it orders all memory. Two different queues make it one half of an ownership transfer.
struct Barrier {
    std::shared_ptr<Image> image;
    Access before = Access::none;
    Access after = Access::none;
    Layout from = Layout::undefined;
    Layout to = Layout::undefined;
    Queue from_queue = Queue::graphics;
    Queue to_queue = Queue::graphics;
};

struct Rect {
    glm::uvec2 corner{0};
    Size size;
};

struct Attachment {
    std::shared_ptr<Image> image;
    bool clears = false;  // to zero, which in reversed depth is the far plane
};

enum class DepthTest { off, read, write };  // passes what is as near, or nearer

struct RasterState {
    DepthTest depth = DepthTest::off;
    bool culls_back_faces = false;
    bool mirrored = false;  // front faces wind clockwise

    auto operator<=>(const RasterState&) const = default;
};

// Commands at a regular spacing in a buffer.
struct IndirectCommands {
    BufferRange first;
    std::uint32_t count = 0;
    std::uint32_t stride = 0;
    std::optional<BufferRange> lower_count;  // that the device works out; the commands after it must draw nothing
};

struct Copy {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    std::uint64_t bytes = 0;
};

class CommandList : public Object {
public:
    virtual void barriers(std::span<const Barrier> barriers) = 0;
    // Waits for all that came before on this queue, and sees all that it wrote.
    virtual void full_barrier() = 0;

    virtual void clear(const BufferRange& target) = 0;
    virtual void copy(const BufferRange& source, const BufferRange& target, std::span<const Copy> regions) = 0;
    // Every level, one after another, tightly packed.
    virtual void copy(const BufferRange& source, const std::shared_ptr<Image>& target) = 0;
    virtual void copy(const std::shared_ptr<Image>& source, const BufferRange& target) = 0;
    // Of one size, and with texels of one size.
    virtual void copy(const std::shared_ptr<Image>& source, const std::shared_ptr<Image>& target) = 0;
    // Copies it to the swapchain's next image, scaled to fit. That is shown once this list has run. Once in a list.
    virtual void present(const std::shared_ptr<Image>& source, const std::shared_ptr<Swapchain>& target) = 0;

    // The depth attachment may have no image. Nothing outside the area is cleared or drawn.
    virtual void begin_rendering(std::span<const Attachment> colors, const Attachment& depth, const Rect& viewport,
                                 const Rect& area) = 0;
    virtual void end_rendering() = 0;

    // Compiles the pipeline on first use. Throws if a variable has no binding, or a binding no variable.
    virtual void bind(const PipelineDesc& pipeline, std::span<const Binding> bindings) = 0;
    virtual void push_constants(ByteSpan bytes) = 0;
    virtual void set_state(const RasterState& state) = 0;
    virtual void set_indices(const BufferRange& indices) = 0;

    // None of them may stand on another.
    virtual void build(std::span<const AccelerationBuild> builds) = 0;
    virtual void compact(const std::shared_ptr<Buffer>& built, const std::shared_ptr<Buffer>& target) = 0;

    virtual void dispatch(glm::uvec3 groups) = 0;
    // The buffer starts with the groups along each axis, and then the same counted in threads.
    virtual void dispatch(const BufferRange& size) = 0;
    virtual void draw(std::uint32_t vertices, std::uint32_t first) = 0;
    virtual void draw_indexed(const IndirectCommands& commands) = 0;
    virtual void draw_meshes(const IndirectCommands& commands) = 0;

    // Notes when the work so far is over.
    virtual void mark_time() = 0;
    // The marks in milliseconds, on a clock that may wrap between lists, once the list is complete.
    virtual std::vector<double> times() const = 0;
};

}  // namespace lambent::gpu
