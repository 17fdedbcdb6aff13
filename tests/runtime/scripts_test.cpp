// What scripts can do.
#include "scene/tables.h"
#include "support/games.h"
#include "support/gltf_builder.h"
#include "support/widgets.h"

namespace lambent::test {
namespace {

using Kind = InputEvent::Kind;

class Scripts : public Scripted {
protected:
    void TearDown() override { EXPECT_EQ(warnings.text(), ""); }
};

TEST_F(Scripts, RunInTheOrderOfTheFrameEachWithItsOwnGlobals) {
    constexpr std::string_view code = R"(
        function on_start() count = values.from or 0 print("start", self.name) end
        function on_update(seconds) count = count + 1 print(self.name, count, seconds * 60) end)";
    scene.edit<Script>(add("a", code)).values = {{"from", 10.0}};
    add("b", code);
    game().on_update = [&](double) { printed += "C++\n"; };
    EXPECT_EQ(run(2), "start\ta\nstart\tb\na\t11\t1.0\nb\t1\t1.0\nC++\na\t12\t1.0\nb\t2\t1.0\nC++\n");
}

TEST_F(Scripts, ReachComponentsAndSettingsThroughTheirTables) {
    const Entity lamp = add("lamp", R"(
        self.light = {kind = "spot", intensity = 5}
        self.light.color = vec(1, 0.5, 0)
        self.position = vec(1, 2, 3)
        self.position = self.position + vec(1, 1)
        self.rotation = euler(0, 90, 0)
        self.material = {}
        self.material.base_color_texture.scale = 4
        self.material.parameters.Tint = vec(1, 2, 3)
        self.mesh = {materials = {self}}
        settings.shadows.cascades = 2
        print(self.light.kind, self.light.color, self.material.parameters.Tint, self.camera, settings.tonemap)
        print(pcall(function() self.light.intensity = -1 end))
        print(pcall(function() return self.light.intensty end))
        print(pcall(function() self.position.x = 1 end))
        print(pcall(function() self.probe = {} end))
        self.script = nil)");
    EXPECT_TRUE(mentions(
        run(), {"spot\tvec(1, 0.5, 0)\tvec(1, 2, 3)\tnil\tneutral\n", "lamp.lua:13: light: intensity: -1 is below",
                "did you mean \"intensity\"", "do not change", "probe: size"}));
    const Scene& now = game().scene();
    EXPECT_EQ(now.get<Light>(lamp)->intensity, 5.0f);
    EXPECT_TRUE(near(now.world_from_local(lamp) * DVec4(0, 0, -1, 1), DVec4(1, 3, 3, 1)));
    EXPECT_EQ(now.get<Material>(lamp)->base_color_texture.scale, Vec2(4.0f));
    EXPECT_EQ(now.get<Mesh>(lamp)->materials, std::vector{lamp});
    EXPECT_EQ(now.settings.shadows.cascades, 2);
    EXPECT_FALSE(now.get<ReflectionProbe>(lamp) || now.get<Script>(lamp));
}

TEST_F(Scripts, CanReadAndWriteBackEveryKeyAndTheDefinitionsListIt) {
    std::string code;
    for (const ComponentType& type : component_types()) {
        if (type.name != "script") code += compose("self.$ = {$}\n", type.name, type.name == "probe" ? "size = 1" : "");
    }
    for (const auto& [key, help] : describe_settings()) code += compose("copy(settings, '$')\n", key);
    for (const auto& [key, help] : describe_components()) code += compose("copy(self, '$')\n", key);
    add("all", R"(local count = 0
        local function copy(owner, key)
            for step in key:gmatch("([^.]+)%.") do owner = owner[step] end
            local name = key:match("[^.]+$")
            local value = owner[name]
            if getmetatable(value) ~= "Property" then owner[name] = value end
            assert(type(value) == "table" or getmetatable(value) == "Property" or owner[name] == value, key)
            count = count + 1
        end )" + code +
                   "print(count) self:destroy()");
    EXPECT_EQ(run(), compose("$\n", describe_settings().size() + describe_components().size()));

    save_script_definitions(folder / "project/lambent.lua");
    const std::string definitions = folder.read("project/lambent.lua");
    for (const auto& keys : {describe_settings(), describe_components()}) {
        for (const auto& [key, help] : keys)
            EXPECT_TRUE(definitions.contains("---@field " + key.substr(key.rfind('.') + 1) + "? ")) << key;
    }
    EXPECT_TRUE(mentions(definitions, {"function Entity:destroy() end", "---@param members? table", "\"pad_a\""}));
    game().scene().add("", Script{folder / "project/lambent.lua"});  // it is Lua
    run();
}

TEST_F(Scripts, HaveVectorsAndRotations) {
    add("maths", R"(
        local function near(a, b) assert(a:distance(b) < 1e-9, tostring(a) .. " is not " .. tostring(b)) end
        near(2 * vec(1, 2, 3) - vec(1, 1, 1) / 2, vec(1.5, 3.5, 5.5))
        near(vec(1, 0, 0):cross(vec(0, 1, 0)), vec(0, 0, 1))
        near(-vec(3, 4):normalized(), vec(-0.6, -0.8))
        near(vec(0, 0):lerp(vec(4, 8), 0.25):with{z = 7}, vec(1, 2, 7))
        near(axis_angle(vec(0, 0, 5), 90) * vec(1, 0, 0), vec(0, 1, 0))
        near(euler(90, 0, 0):inverse() * euler(0, 90, 0) * vec(1, 0, 0), vec(0, -1, 0))
        near(looking(vec(1, 2, 2)) * vec(0, 0, -3), vec(1, 2, 2))
        near(quat(0, 0, 0, 1):slerp(euler(0, 120, 0), 0.75) * vec(1, 0, 0), vec(0, 0, -1))
        print(vec(1, 2, 2):length(), vec(1, 2):dot(vec(3, 4)), vec(1, 2) == vec(1, 2), vec(0, 0):normalized()))");
    EXPECT_EQ(run(), "3.0\t11.0\ttrue\tvec(0, 0)\n");
}

TEST_F(Scripts, SpawnPrefabsWhoseNamesMeanTheirOwnEntities) {
    rewrite("things/cart.scene.json", R"({"format": 1, "settings": {"samples": 3}, "entities": [
        {"name": "cart", "shape": {}, "mesh": {"materials": ["paint"]}, "script": {"file": "cart.lua", "values": {"load": 1}},
         "children": [{"name": "paint", "material": {}}]}]})");
    rewrite("things/cart.lua", R"(function on_start() print(self:world_position(), values.load) end
                                  function weigh(extra) return values.load + extra, self.name end)");
    add("maker", R"(
        local yard = scene.create("yard", {position = vec(10, 0, 0)})
        local a = scene.spawn("things/cart.scene.json")
        local b = scene.spawn("things/cart.scene.json", {parent = yard, position = vec(1, 0, 0), script = {values = {load = 5}}})
        assert(not pcall(scene.spawn, "things/cart.scene.json", {colour = 1}))
        assert(#scene.all("shape") == 2 and scene.find("yard/cart") == b and yard:children()[1] == b)
        function on_update() print(b:send("weigh", 2)) end)");
    run();
    EXPECT_EQ(run(), "vec(0, 0, 0)\t1\nvec(11, 0, 0)\t5\n7\tcart\n");
    const Scene& now = game().scene();
    for (const Entity cart : now.all<Shape>()) EXPECT_EQ(now.parent(now.get<Mesh>(cart)->materials.at(0)), cart);
    EXPECT_EQ(now.settings.samples, Settings().samples);
}

TEST_F(Scripts, DriveAnimationsInstancesAndProbes) {
    GltfBuilder gltf;
    gltf.add("nodes", R"({"name": "sign", "mesh": $})", gltf.square());
    gltf.add("animations", R"({"name": "slide", $})",
             gltf.channel(R"({"node": 0, "path": "translation"})", "LINEAR", {0, 1}, "VEC3", {0, 0, 0, 4, 0, 0}));
    folder.write("project/sign.glb", gltf.glb());
    const Entity own = add("driver", R"(
        local sign = scene.spawn("sign.glb")
        function on_update() sign:animate("slide") end
        print(pcall(sign.animate, sign, "run"))
        for i = 1, 3 do self:add_instance{translation = vec(i, 0, 0)} end
        self:remove_instance(1)
        self:instance(2).color = vec(1, 0, 0, 1)
        print(self:instance_count(), self:instance(1).translation, pcall(self.instance, self, 3))
        self.probe = {size = 4, update = "manual"}
        self:refresh_probe())");
    EXPECT_TRUE(mentions(run(30), {"no animation", "run", "2\tvec(2, 0, 0)\tfalse", "no instance 3 of 2"}));
    EXPECT_TRUE(near(place_of(game(), game().scene().find("sign")), DVec3(2, 0, 0)));
    EXPECT_EQ(game().scene().get<Instances>(own)->items.at(1).color, Vec4(1, 0, 0, 1));
    EXPECT_EQ(game().scene().get<ReflectionProbe>(own)->captures, 1);
}

TEST_F(Scripts, HearOfContactsAndPickWithRays) {
    scene.add("camera", look_at({0, 10, 0.001}, {0, 0, 0}), Camera{.fov = 90});
    scene.add("floor", Transform{{0, -0.5, 0}}, Shape{.size = {100, 1, 100}}, Collider());
    const Entity ball = add("ball", R"(
        local hit = physics.cast_ray(input.ray(input.size() * vec(0.5, 0.5) + vec(180, 0)))
        print(hit.entity.name, ("%.2f %.2f"):format(hit.point.x, hit.normal.y))
        function on_contact(other, contact)
            print(other.name, ("%.1f"):format(contact.normal.y))
            self:push(vec(0, 40, 0))
        end
        function on_contact_end(other) print("left", other.name) end)");
    scene.set(ball, Transform{{0, 1, 0}});
    scene.set(ball, Body{.mass = 2});
    scene.set(ball, Collider{.shape = ColliderShape::sphere});
    EXPECT_EQ(run(60), "floor\t5.00 1.00\nfloor\t1.0\nleft\tfloor\n");
}

TEST_F(Scripts, AClickOnAButtonDoesNotReachThem) {
    const Entity hud = add("hud", R"(
        function on_click(widget) print("clicked", widget.button ~= nil) end
        function on_submit(widget) print(widget.text_field.text) end
        function on_update()
            for _, name in ipairs{"mouse_left", "mouse_right", "w"} do
                if input.down(name) or input.pressed(name) or input.released(name) then print(name, input.pointer()) end
            end
        end)");
    scene.set(hud, native_canvas);
    add_below(scene, hud, Widget{.size = {100, 50}}, Button());
    add_below(scene, hud, Widget{.offset = {0, 100}, .size = {100, 50}}, TextField());
    const auto send = [&](const std::vector<InputEvent>& events) {
        for (const InputEvent& event : events) game().step(frame, {&event, 1});
        return run();
    };
    const auto click = [&](const Vec2& pixel, const std::string& button = "mouse_left") {
        return send({{Kind::move, "", pixel}, {Kind::press, button}, {Kind::release, button}});
    };
    const std::vector<InputEvent> typed{{Kind::press, "w"}, {Kind::text, "w"}, {Kind::release, "w"}};

    EXPECT_EQ(click({50, 25}), "clicked\ttrue\n");
    EXPECT_EQ(click({50, 25}, "mouse_right"), "");
    EXPECT_EQ(click({150, 25}), "mouse_left\tvec(150, 25)\nmouse_left\tvec(150, 25)\n");
    EXPECT_TRUE(send(typed).starts_with("w\t"));
    click({50, 125});
    EXPECT_EQ(send(typed), "");
    EXPECT_EQ(send({{Kind::press, "enter"}, {Kind::press, "escape"}}), "w\n");

    // A locked cursor points at nothing, until Escape frees it.
    game().scene().settings.window.locks_cursor = true;
    EXPECT_TRUE(click({50, 25}).starts_with("mouse_left"));
    send({{Kind::press, "escape"}});
    EXPECT_EQ(click({50, 25}), "clicked\ttrue\n");
}

TEST_F(Scripts, ChangeLevelAndKeepWhatIsShared) {
    rewrite("two.scene.json", R"({"format": 1, "entities": [{"name": "second", "script": {"file": "two.lua"}}]})");
    rewrite("two.lua", "print(shared.score, shared.old:exists(), shared.old == self, scene.time()) game.quit(7)");
    add("first", R"(shared.score, shared.old = 3, self
        assert(not pcall(game.change_level, "three.scene.json"))
        function on_update() if scene.time() > 0.1 then game.change_level("two.scene.json") end end)");
    EXPECT_EQ(run(12), "3\tfalse\tfalse\t0.0\n");
    EXPECT_EQ(game().exit_status(), 7);
}

TEST_F(Scripts, SaveATableForALaterRun) {
    options.saves = folder / "saves";
    add("writer", R"lua(
        assert(game.load("slot") == nil)
        game.save("slot", {score = 12, share = 0.1, name = "Zoë\n\0", at = vec(1, 2), turn = euler(0, 90, 0),
                           bag = {"key", {lit = false}}, none = {}})
        local loop = {} loop.again = loop
        for _, bad in ipairs{loop, {print}, {self}, {[2] = 1}, {0 / 0}, {"\xff"}} do assert(not pcall(game.save, "slot", bad)) end
        assert(not pcall(game.save, "../slot", {})))lua");
    run();
    start_again();
    add("reader", R"(local s = game.load("slot")
        print(s.score, s.share, s.name == "Zoë\n\0", s.at, s.turn == euler(0, 90, 0), s.bag[1], s.bag[2].lit, #s.none))");
    EXPECT_EQ(run(), "12\t0.1\ttrue\tvec(1, 2)\ttrue\tkey\tfalse\t0\n");
}

TEST_F(Scripts, ReloadLiveAndKeepTheirGlobals) {
    rewrite("lib/step.lua", "\xEF\xBB\xBF#!/usr/bin/lua\r\nreturn 1\r\n");
    const auto version = [](std::string_view label) {
        return compose(R"(local step = require "lib.step"
            function on_start() count = 0 end
            function on_reload() print("again") end
            function on_update() count = count + step print("$", count) end)",
                       label);
    };
    add("live", version("old"));
    EXPECT_EQ(run(), "old\t1\n");
    game().reload();
    EXPECT_EQ(run(), "old\t2\n");
    rewrite("live.lua", version("new"));
    game().reload();
    EXPECT_EQ(run(), "again\nnew\t3\n");
    rewrite("lib/step.lua", "return 100");
    game().reload();
    EXPECT_EQ(run(), "again\nnew\t103\n");
}

TEST_F(Scripts, TwoRunsGiveTheSameState) {
    const auto play = [&](int seed) {
        start_again();
        scene.settings.seed = seed;
        add("dice", R"(local t = {[2.5] = 1, [true] = 1, [self] = 1}
            for i = 1, 20 do t["k" .. math.random(1000)] = i end
            for key in pairs(t) do print(key) end)");
        return run();
    };
    const std::string first = play(1);
    EXPECT_TRUE(first.starts_with("2.5\nk") && first.ends_with("true\nentity \"dice\"\n")) << first;
    EXPECT_EQ(first, play(1));
    EXPECT_NE(first, play(2));
}

TEST_F(Scripts, AreSavedWithTheSceneAsTheyWereRead) {
    const std::filesystem::path file =
        rewrite("a.scene.json", R"({"format": 1, "entities": [{"sound": {"file": "Noise\\a.wav"},
        "script": {"file": "a.lua", "values": {"at": [1, 2], "on": true, "speed": 1.5, "word": "x"}}}]})");
    rewrite("noise/a.wav", "-");
    Scene read = load_scene(file);
    save_scene(read, folder / "b.scene.json");
    EXPECT_TRUE(mentions(folder.read("b.scene.json"),
                         {"project/noise/a.wav", "project/a.lua", "[1, 2]", "true", "1.5", "\"x\""}));
}

}  // namespace
}  // namespace lambent::test
