// The editor itself, driven by mouse and keys.
#include <algorithm>
#include <thread>

#include "support/environment.h"
#include "support/on_a_desktop.h"
#include "support/pictures.h"

namespace lambent::test {
namespace {

using Spot = glm::uvec2;

// Where things are in a window of 790x560.
constexpr Spot viewport_corner{139, 119};
constexpr Size viewport_size{386, 287};
constexpr Spot viewport_middle{332, 262};
constexpr Spot view_menu{200, 104};
constexpr Spot put_the_camera_here{210, 292};
constexpr Spot content_tab_beside_code{38, 321};
constexpr Spot code{300, 450};
constexpr Spot tile(unsigned index) {
    return {58 + 107 * index, 505};
}

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};
constexpr Rgba8 yellow{255, 255, 0, 255};

std::string paint_of(std::string_view albedo) {
    return compose("void surface(in SurfaceInput i, inout SurfaceOutput o) { DefaultSurface(i, o); o.albedo = $; }",
                   albedo);
}

// The middle of the patch of that hue in the viewport's upper part, which no other panel ever covers.
std::optional<Spot> patch_of(const Image& shot, const Rgba8& hue) {
    Spot sum(0);
    unsigned count = 0;
    for (unsigned y = viewport_corner.y; y < 290; ++y) {
        for (unsigned x = viewport_corner.x; x < viewport_corner.x + viewport_size.width; ++x) {
            const glm::ivec3 pixel(shot.at(x, y));
            if (any(greaterThan(abs(pixel - glm::ivec3(hue)), glm::ivec3(58)))) continue;
            sum += Spot(x, y);
            ++count;
        }
    }
    return count > 200 ? std::optional(sum / count) : std::nullopt;
}

class TheEditor : public OnADesktop {
protected:
    void open(const std::string& input) {
        editor_ = &start("edit --size 790x560 " + input);
        rest();
    }
    // Waits until it has nothing left to do, and so uses next to no processor time.
    void rest() {
        ASSERT_TRUE(eventually([&] {
            const long before = editor_->ticks();
            std::this_thread::sleep_for(std::chrono::milliseconds(400));
            return editor_->ticks() <= before + 1;
        }));
    }
    void act(const std::string& commands) {
        desktop().act(commands);
        rest();
    }
    static std::string to(const Spot& spot) { return compose("mousemove --window @ $ $ sleep 0.1 ", spot.x, spot.y); }
    void click(const Spot& spot) { act(to(spot) + "click 1"); }
    void drag(const Spot& from, const Spot& end) {
        act(to(from) + "mousedown 1 sleep 0.1 " + to((from + end) / 2u) + to(end) + "sleep 0.5 mouseup 1");
    }
    void enter(std::string_view keys, std::string_view words, std::string_view last_key = "Return") {
        act(compose("key $", keys));
        act(compose("type '$'", words));
        act(compose("key $", last_key));
    }
    bool has_title(std::string_view title) {
        return eventually([&] { return desktop().act("getwindowname @") == compose("$ - Lambent\n", title); });
    }
    bool shows_halves(const Rgba8& left, const Rgba8& right) {
        return shows([&](const Image& now) {
            const std::optional<Spot> first = patch_of(now, left);
            const std::optional<Spot> second = patch_of(now, right);
            return first && second && first->x < second->x;
        });
    }
    void crash() { editor_->kill(); }

private:
    Environment own_layout_{{"XDG_DATA_HOME", (folder / ".data").c_str()}};
    Process* editor_ = nullptr;
};

TEST_F(TheEditor, ANewcomerBuildsASceneThatRendersAsTheViewportShowsIt) {
    folder.write("board.obj",
                 "mtllib board.mtl\nv -1 0 0\nv 0 0 0\nv 1 0 0\nv -1 2 0\nv 0 2 0\nv 1 2 0\n"
                 "usemtl left\nf 1 2 5 4\nusemtl right\nf 2 3 6 5\n");
    folder.write("board.mtl", "newmtl left\nKd 0 0 1\nnewmtl right\nKd 1 1 0\n");
    folder.write("coat.wmat", R"({"format": 1, "shader": "paint.wshader", "metallic": 0})");
    folder.write("paint.wshader", paint_of("vec3(1, 0, 0)"));
    open("");

    drag(tile(0), viewport_middle + Spot(0, 40));
    ASSERT_TRUE(shows_halves(blue, yellow));
    const Spot right_half = patch_of(shot, yellow).value_or(Spot());
    enter("shift+a", "point");
    drag({400, 211}, {440, 215});  // the light's X arrow
    drag(tile(1), right_half);
    ASSERT_TRUE(shows_halves(blue, red));

    act(to(tile(2)) + "click --repeat 2 --delay 60 1");
    click(code);
    enter("ctrl+a", paint_of("lawn"), "ctrl+Return");
    constexpr Rgba8 error_text{244, 120, 112, 255};
    ASSERT_TRUE(shows([&](const Image& now) {
        return std::ranges::contains(std::span(now.pixels).subspan(500uz * now.size.width), error_text);
    }));
    EXPECT_TRUE(shows_halves(blue, red)) << "the last good shader stays";
    enter("ctrl+a", paint_of("vec3(0, 1, 0)"), "ctrl+Return");
    ASSERT_TRUE(shows_halves(blue, green));
    EXPECT_EQ(folder.read("paint.wshader"), paint_of("vec3(1, 0, 0)"));

    click(content_tab_beside_code);
    click(right_half);
    act("key Delete");
    ASSERT_TRUE(shows([](const Image& now) { return !patch_of(now, blue) && !patch_of(now, green); }));
    act("key ctrl+z");
    ASSERT_TRUE(shows_halves(blue, green));

    click(view_menu);
    click(put_the_camera_here);
    act("key g");
    enter("ctrl+shift+s", "yard");
    ASSERT_TRUE(has_title("yard.scene.json"));
    EXPECT_EQ(folder.read("paint.wshader"), paint_of("vec3(0, 1, 0)"));
    const Scene saved = load_scene(folder / "yard.scene.json");
    const DVec3 lamp = saved.get<Transform>(saved.find("point light"))->translation;
    EXPECT_GT(lamp.x, 0.3);
    EXPECT_EQ(lamp, DVec3(lamp.x, 2, 0));

    ASSERT_EQ(Process(compose("cd '$' && '$' render yard.scene.json --size $x$ -o .yard.png", folder.path().string(),
                              LAMBENT_CLI, viewport_size.width, viewport_size.height))
                  .wait(),
              0);
    const Image rendered = *load_image(folder / ".yard.png").data;
    shot = desktop().screenshot();
    Image viewport = rendered;
    for (unsigned y = 0; y < viewport_size.height; ++y) {
        for (unsigned x = 0; x < viewport_size.width; ++x)
            viewport.at(x, y) = shot.at(viewport_corner.x + x, viewport_corner.y + y);
    }
    EXPECT_EQ(differing_pixels(viewport, rendered), 0);
}

TEST_F(TheEditor, MakesAPrefabPastesItAndStepsAPausedGame) {
    folder.write("count.lua", "function on_update() if input.down('q') then error('stepped') end end");
    folder.write("yard.scene.json",
                 R"({"format": 1, "entities": [{"name": "post", "script": {"file": "count.lua"}}]})");
    open("yard.scene.json");
    act("key shift+a");
    act("key Escape");
    act("key ctrl+a");
    enter("ctrl+p", "post");
    act("key ctrl+c");
    act("key ctrl+v");
    act("key ctrl+s");
    ASSERT_TRUE(has_title("yard.scene.json"));
    EXPECT_EQ(load_scene(folder / "yard.scene.json").all<Prefab>().size(), 2u);

    desktop().act("key F5 sleep 0.5 key F6");
    rest();
    act("keydown q");
    EXPECT_FALSE(!is_empty(folder / "err") && folder.read("err").contains("count.lua"));
    act("key F7");
    EXPECT_TRUE(eventually([&] { return !is_empty(folder / "err") && folder.read("err").contains("post/post"); }));
    act("keyup q");
}

TEST_F(TheEditor, WorkOutlivesAKillAndClosingOffersToSaveIt) {
    open("yard.scene.json");
    enter("shift+a", "point");
    ASSERT_TRUE(eventually([&] { return exists(folder / ".yard.scene.json.recovery"); }));
    crash();
    EXPECT_FALSE(exists(folder / "yard.scene.json"));

    open("yard.scene.json");
    act("key Return");
    ASSERT_TRUE(has_title("yard.scene.json*"));
    act("key ctrl+q");
    desktop().act("key Return");
    ASSERT_TRUE(eventually([&] { return !exists(folder / ".yard.scene.json.recovery"); }));
    EXPECT_TRUE(load_scene(folder / "yard.scene.json").find("point light"));
}

}  // namespace
}  // namespace lambent::test
