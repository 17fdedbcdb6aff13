// A frame's passes and the resources between them. Passes say what they use; barriers, lifetimes and queues follow.
#pragma once

#include <functional>
#include <ranges>

#include "gpu/device.h"
#include "graph/plan.h"

namespace lambent {

struct ImageId {
    std::uint32_t index = 0;
};

struct BufferId {
    std::uint32_t index = 0;
};

// A resource that outlives a frame. Its state moves on only when a graph that imported it has been submitted.
template <class Resource>
struct Kept {
    std::shared_ptr<Resource> resource;
    graph::ResourceState state;
};

enum class Mode {
    read,
    write,   // every part that anything will read
    modify,  // reads, or leaves some parts as they were
};

// An empty optional becomes a blank. Data that never changes on the device needs no id.
struct SlotResource : std::variant<gpu::Blank, BufferId, ImageId, gpu::BufferRange, gpu::ImageView,
                                   std::shared_ptr<gpu::TextureTable>> {
    using variant::variant;
    template <class T>
    SlotResource(const std::optional<T>& input) {
        if (input) emplace<T>(*input);
    }
};

// What a pass gives the shader variable of that name. A name that the shader lacks, or that a pass gives twice, is an
// error. With no name it only tells the graph of a use: by address, as indices, or in a copy.
struct Slot {
    std::string_view name;
    SlotResource resource;
    Mode mode = Mode::read;
    gpu::Sampler sampler = gpu::nearest_sampler;
    std::optional<std::uint32_t> level;
    bool is_shared = false;
};
using Slots = std::vector<Slot>;

inline Slots operator+(Slots slots, const Slots& more) {
    slots.append_range(more);
    return slots;
}

// Marks slots or constants that many passes are given, of which each shader takes those that it needs.
template <class List>
List shared(List list) {
    for (auto& item : list) item.is_shared = true;
    return list;
}

template <class Params>
Bytes push_constants(const Params& params) {
    return {std::from_range, bytes_of(std::span(&params, 1))};
}

struct ComputePass {
    std::string_view name;
    gpu::PipelineDesc pipeline;
    Slots slots;
    Bytes params;
    std::size_t groups = 1;  // any number: a shader gets its own from group_index(), which may go past the last
    gpu::Queue wish = gpu::Queue::graphics;
    std::optional<BufferId> size;  // in place of the groups, as CommandList::dispatch reads it
    bool ends_submit = false;
};

struct RenderTarget {
    std::vector<ImageId> colors;
    std::optional<ImageId> depth;
    bool clears_colors = false;
    bool clears_depth = false;
    std::optional<gpu::Rect> area;     // that the view fills; the default is everything, if there is an image
    std::optional<gpu::Rect> scissor;  // the part of that which is cleared and drawn
};

class FrameGraph;

// What a pass records its commands with.
class PassContext {
public:
    PassContext(gpu::CommandList& list, const FrameGraph& graph, std::uint32_t pass);

    gpu::Device& device;
    gpu::CommandList& commands;
    // Binds a pipeline to the pass's slots and any more, and gives it the formats of the pass's target.
    void bind(gpu::PipelineDesc pipeline, std::vector<gpu::Binding> more = {}) const;
    const std::shared_ptr<gpu::Image>& operator[](ImageId id) const;
    gpu::BufferRange operator[](BufferId id) const;

private:
    const FrameGraph& graph_;
    const RenderTarget& target_;
    std::vector<gpu::Binding> bindings_;
};

class FrameGraph {
public:
    // It is called twice, first as a rehearsal, so it does nothing but give commands.
    using Record = std::move_only_function<void(const PassContext&) const>;

    explicit FrameGraph(gpu::Device& owner) : device(owner) {}

    gpu::Device& device;
    bool is_cpu() const { return device.capabilities().info.is_cpu; }
    // The most precise format for colour that the device can blend and filter.
    gpu::Format precise_format() const {
        return device.capabilities().float32_blending ? gpu::Format::rgba32f : gpu::Format::rgba16f;
    }

    ImageId create_image(std::string_view name, const gpu::ImageDesc& desc);
    BufferId create_buffer(std::string_view name, std::uint64_t bytes);
    // What is kept must stay where it is until the graph has run.
    ImageId import(std::string_view name, Kept<gpu::Image>& image);
    BufferId import(std::string_view name, Kept<gpu::Buffer>& buffer);
    // For one that is drawn into and sampled. It is made anew unless it has that size and format.
    ImageId import_target(std::string_view name, Kept<gpu::Image>& image, Size size, gpu::Format format);
    Size size_of(ImageId id) const { return desc_of(id).size; }
    const gpu::ImageDesc& desc_of(ImageId id) const { return storage_[id.index].desc; }

    gpu::BufferRange upload(ByteSpan bytes);
    template <class T>
    gpu::BufferRange upload_value(const T& value) {
        return upload(bytes_of(std::span(&value, 1)));
    }

    void add_compute(ComputePass pass);
    // For work other than one dispatch.
    void add_compute(std::string_view name, gpu::Queue wish, Slots slots, Record record);
    void add_raster(std::string_view name, const RenderTarget& target, Slots slots, Record draw);
    void add_copy(std::string_view name, gpu::Queue wish, Slots slots, Record copy);
    // Clears the images of a target to zero.
    void add_clear(RenderTarget target);
    void add_clear(BufferId buffer, gpu::Queue wish = gpu::Queue::graphics);
    BufferId add_zeroed_buffer(std::string_view name, std::uint64_t bytes, gpu::Queue wish = gpu::Queue::graphics);
    // Lets the host read a buffer of the readback heap, once the graph has run.
    void add_host_read(BufferId buffer);
    // Leaves a kept image ready to be sampled by work that is not in this graph.
    void add_hand_over(ImageId image);
    // Shows the picture, stretched over a window. Once in a graph.
    void add_present(ImageId picture, std::shared_ptr<gpu::Swapchain> swapchain);

    // Keeps something alive until the graph has run. What its slots hold is kept anyway.
    void hold(std::shared_ptr<const void> object) { held_.push_back(std::move(object)); }
    // Runs only if the whole graph was submitted.
    void on_commit(std::function<void()> commit) { commits_.push_back(std::move(commit)); }

private:
    friend class GraphRunner;
    friend class PassContext;

    struct Storage {
        gpu::ImageDesc desc;
        std::uint64_t bytes = 0;
        std::shared_ptr<gpu::Image> image;
        std::shared_ptr<gpu::Buffer> buffer;
        graph::ResourceState* kept = nullptr;
    };
    struct Work {
        Slots slots;
        Record record;
        RenderTarget target;
    };

    std::uint32_t add_resource(std::string_view name, bool is_image, Storage storage);
    void add_pass(std::string_view name, gpu::Queue wish, Slots slots, Record record);
    // Of the last pass.
    void use(graph::Use use);

    std::vector<graph::Resource> resources_;
    std::vector<Storage> storage_;
    std::vector<graph::Pass> passes_;
    std::vector<Work> work_;
    std::vector<std::function<void()>> commits_;
    std::vector<std::shared_ptr<const void>> held_;
};

}  // namespace lambent
