#include "shell/screen.h"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

#include "core/clock.h"
#include "core/text.h"
#include "gpu/upload.h"
#include "graph/runner.h"
#include "render/base/built_in_shaders.h"
#include "render/features/editor/panels.h"
#include "runtime/window/desktop.h"
#include "shell/damage.h"

namespace lambent::editor {
namespace {

struct Triangle {
    std::array<shader::PanelVertex, 3> vertices;
    Vec4 clip;
    ImTextureID texture;
    bool is_textured;
    Vec4 box;  // within the clip
};

Vec4 overlap(const Vec4& a, const Vec4& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::min(a.z, b.z), std::min(a.w, b.w)};
}

float area_of(const Vec4& box) {
    return std::max(box.z - box.x, 0.0f) * std::max(box.w - box.y, 0.0f);
}

// Those that can be seen, in pixels.
void list_triangles(const ImDrawList& list, const Vec2& scale, std::vector<Triangle>& triangles) {
    const Vec2 white = ImGui::GetFontTexUvWhitePixel();
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const Vec4 clip = std::bit_cast<Vec4>(command.ClipRect) * Vec4(scale, scale);
        for (unsigned first = 0; first < command.ElemCount; first += 3) {
            Triangle triangle{.clip = clip, .texture = command.GetTexID(), .is_textured = !command.TexRef._TexData};
            const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset + first;
            for (shader::PanelVertex& vertex : triangle.vertices) {
                const ImDrawVert& given = list.VtxBuffer.Data[command.VtxOffset + *index++];
                vertex = {scale * Vec2(given.pos), given.uv, given.col};
                triangle.is_textured |= vertex.uv != white;
            }
            const auto& [a, b, c] = triangle.vertices;
            triangle.box = overlap(
                clip, {min(a.position, min(b.position, c.position)), max(a.position, max(b.position, c.position))});
            if (!triangle.is_textured) {
                for (shader::PanelVertex& vertex : triangle.vertices) vertex.uv = Vec2(-1.0f);
            }
            if (area_of(triangle.box) > 0.0f) triangles.push_back(triangle);
        }
    }
}

// A texture of ImGui's own only ever gains glyphs, so only the UVs matter of that.
std::uint64_t hash_of(const Triangle& triangle) {
    const auto hash = [](const auto& range) { return std::hash<std::string_view>()(as_text(bytes_of(range))); };
    return hash(triangle.vertices) + 3 * hash(std::span(&triangle.box, 1)) +
           (triangle.is_textured ? triangle.texture : 0);
}

}  // namespace

struct Screen::State {
    State(Size size, const RendererOptions& options)
        : desktop(size), device(gpu::open_device({options, built_in_shaders(), false, desktop.native()})) {}

    void update(ImTextureData& texture) {
        if (texture.Status == ImTextureStatus_WantDestroy) {
            textures.erase(texture.TexID);
            texture.SetTexID(ImTextureID_Invalid);
            texture.SetStatus(ImTextureStatus_Destroyed);
        }
        if (texture.Status != ImTextureStatus_WantCreate && texture.Status != ImTextureStatus_WantUpdates) return;
        Image image(Size(texture.Width, texture.Height));
        std::copy_n(static_cast<const Rgba8*>(texture.GetPixels()), image.pixels.size(), image.pixels.begin());
        if (texture.Status == ImTextureStatus_WantCreate) texture.SetTexID(++last_texture);
        textures[texture.TexID] = upload_image(*device, image, gpu::Format::rgba8);
        texture.SetStatus(ImTextureStatus_OK);
    }

    // The pixels are uploaded, unless the image is on the device already.
    void paint(const std::shared_ptr<const void>& key, const Image& pixels, std::shared_ptr<gpu::Image> image,
               Size shown, const Area& area) {
        auto& [id, was_painted] = painted[key];
        if (id == ImTextureID_Invalid) {
            if (!image) image = upload_image(*device, pixels, gpu::Format::rgba8).image;
            // A picture that is shown as it is needs only one tap.
            const gpu::Sampler sampler = image->desc.size == shown ? gpu::nearest_sampler : gpu::Sampler();
            textures[id = ++last_texture] = {std::move(image), sampler};
        }
        was_painted = true;
        canvas().AddImage(id, area.corner, area.end());
    }

    // On a CPU a texture's tap costs more than all else, so a large plain triangle gets a draw that has none.
    void add_triangles(FrameGraph& graph, ImageId target, const gpu::Rect& area) const {
        const Vec4 damaged(area.corner, area.corner + glm::uvec2(area.size.width, area.size.height));
        std::vector<shader::PanelVertex> vertices;
        std::vector<PanelDraw> draws;
        for (ImTextureID texture = ImTextureID_Invalid; const Triangle& triangle : triangles) {
            const float pixels = area_of(overlap(triangle.box, damaged));
            if (pixels == 0.0f) continue;
            if (std::exchange(texture, triangle.texture) != triangle.texture || draws.back().clip != triangle.clip ||
                (triangle.is_textured != draws.back().is_textured && (triangle.is_textured || pixels > 10000.0f)))
                draws.push_back({textures.at(texture), triangle.is_textured, triangle.clip});
            vertices.append_range(triangle.vertices);
            draws.back().count += 3;
        }
        if (!draws.empty()) add_panels(graph, target, area, vertices, std::move(draws));
    }

    bool draw(const ImDrawData& data, Size size) {
        triangles.clear();
        for (const ImDrawList* list : data.CmdLists) list_triangles(*list, data.FramebufferScale, triangles);
        damage.begin(size);
        for (const Triangle& triangle : triangles) damage.add(triangle.box, hash_of(triangle));
        const gpu::Rect area = damage.end();
        if (!std::exchange(desktop.is_damaged, false) && area.size.area() == 0) return false;

        constexpr std::uint32_t layouts = gpu::bit_of(gpu::Layout::attachment) | gpu::bit_of(gpu::Layout::copy_source);
        if (!picture.resource || picture.resource->desc.size != size)
            picture = {device->create_image({.size = size, .layouts = layouts})};
        swapchain->wanted.size = size;
        FrameGraph graph(*device);
        const ImageId target = graph.import("panels", picture);
        add_triangles(graph, target, area);
        graph.add_present(target, swapchain);
        runner.run(graph);
        return true;
    }

    DesktopWindow desktop;
    std::unique_ptr<gpu::Device> device;
    GraphRunner runner{*device};
    std::shared_ptr<gpu::Swapchain> swapchain = device->create_swapchain();
    Kept<gpu::Image> picture;
    std::map<ImTextureID, gpu::ImageView> textures;
    std::map<std::shared_ptr<const void>, std::pair<ImTextureID, bool>> painted;  // with whether it was in this frame
    ImTextureID last_texture = 0;
    std::vector<Triangle> triangles;
    Damage damage;
    double began_ms = 0.0;
    double frame_ms = 0.0;
};

Screen::Screen(Size size, const RendererOptions& options) : state_(std::make_unique<State>(size, options)) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;  // or it would never be idle
    io.ConfigDragClickToInputText = true;
    io.MouseDoubleClickTime = 0.4f;
    GLFWwindow* window = state_->desktop.handle();
    ImGui_ImplGlfw_InitForOther(window, true);
    const float scale = ImGui_ImplGlfw_GetContentScaleForWindow(window);
    apply_theme(scale);
    glfwSetWindowSizeLimits(window, static_cast<int>(720 * scale), static_cast<int>(480 * scale), GLFW_DONT_CARE,
                            GLFW_DONT_CARE);
}

Screen::~Screen() {
    if (const auto fault = fault_of([&] { state_->device->finish(); })) warn(*fault);
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

std::vector<InputEvent> Screen::begin_frame(double seconds) {
    state_->desktop.gather(GImGui->InputEventsQueue.empty() ? seconds : 0.0);
    state_->began_ms = now_ms();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    return std::exchange(state_->desktop.events, {});
}

bool Screen::end_frame() {
    State& state = *state_;
    ImGui::Render();
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) state.update(*texture);
    const Size size = state.desktop.size();
    const bool has_drawn = size.area() > 0 && state.draw(*ImGui::GetDrawData(), size);
    if (has_drawn) state.frame_ms = now_ms() - state.began_ms;
    std::erase_if(state.painted,
                  [&](const auto& entry) { return !entry.second.second && state.textures.erase(entry.second.first); });
    for (auto& [id, was_painted] : std::views::values(state.painted)) was_painted = false;
    return has_drawn || !GImGui->InputEventsTrail.empty();
}

void Screen::paint(const Picture& picture, const Area& area) {
    if (picture) state_->paint(picture, *picture, nullptr, pixels_of(area), area);
}

void Screen::paint(const SharedViewImage& picture, const Area& area) {
    if (picture) state_->paint(picture, picture->pixels, picture->on_device, pixels_of(area), area);
}

std::unique_ptr<gpu::Device> Screen::share_device() const {
    return state_->device->capabilities().info.is_cpu ? nullptr : state_->device->share();
}

void Screen::apply(const WindowSettings& settings) {
    state_->desktop.apply(settings);
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = settings.locks_cursor ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
}

bool Screen::take_closing() {
    const bool is_closing = state_->desktop.is_closing();
    glfwSetWindowShouldClose(state_->desktop.handle(), GLFW_FALSE);
    return is_closing;
}

void Screen::hide() {
    glfwHideWindow(state_->desktop.handle());
}

double Screen::frame_ms() const {
    return state_->frame_ms;
}

}  // namespace lambent::editor
