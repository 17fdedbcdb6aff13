// Actions, timers, tweens, and the game's time.
#include "support/games.h"

namespace lambent::test {
namespace {

using Kind = InputEvent::Kind;

class GameTime : public Scripted {};

TEST(Actions, JoinKeysButtonsAndAxes) {
    Input input;
    input.actions = {{"jump", {"space", "pad_a", "right_trigger"}}, {"right", {"d", "left_x"}, {"a", "-left_x"}}};
    const auto next = [&](const std::vector<InputEvent>& events) {
        input.begin_frame();
        for (const InputEvent& event : events) input.take(event);
        return std::tuple(input.pressed("jump"), input.down("jump"), input.released("jump"), input.axis("right"));
    };
    EXPECT_EQ(next({{Kind::press, "space"}, {Kind::press, "a"}}), std::tuple(true, true, false, -1.0f));
    EXPECT_EQ(next({{Kind::press, "pad_a"}, {Kind::press, "d"}}), std::tuple(false, true, false, 0.0f));
    EXPECT_EQ(next({{Kind::release, "space"}, {Kind::release, "a"}}), std::tuple(false, true, false, 1.0f));
    EXPECT_EQ(next({{Kind::release, "pad_a"}, {Kind::release, "d"}, {Kind::axis, "left_x", {-0.25f, 0}}}),
              std::tuple(false, false, true, -0.25f));
    EXPECT_EQ(next({{Kind::axis, "right_trigger", {0.9f, 0}}}), std::tuple(true, true, false, -0.25f));
    EXPECT_EQ(next({{Kind::axis, "right_trigger", {0.1f, 0}}}), std::tuple(false, false, true, -0.25f));
    EXPECT_EQ(next({{Kind::press, "space"}, {Kind::release, "space"}}), std::tuple(true, false, true, -0.25f));
    input.actions = {{"jump", {"spcae"}}};
    EXPECT_TRUE(refuses([&] { input.down("jump"); }, {"jump", "spcae", "space"}));
}

TEST_F(GameTime, TimersComeDueRepeatAndGoWithTheirScript) {
    const Entity owner = add("clock", R"(function on_start()
        timer.after(0.5, function() print("once") end)
        timer.cancel(timer.after(0.1, function() print("never") end))
        timer.every(0.2, function() print("tick") end)
    end)");
    EXPECT_EQ(run(29), "tick\ntick\n");
    EXPECT_EQ(run(1), "once\n");
    EXPECT_EQ(run(30), "tick\ntick\ntick\n");
    game().scene().destroy(owner);
    EXPECT_EQ(run(30), "");
}

TEST_F(GameTime, ATweenFollowsItsCurveAndEndsOnItsGoal) {
    const Entity entity = add("lift", R"(function on_start()
        self.light = {intensity = 0}
        timer.tween(self, {position = vec(0, 8, 0), rotation = euler(0, 80, 0)}, 1, {done = function() print(self.rotation:angles()) end})
        timer.tween(self.light, {intensity = 100}, 1, {ease = "linear"})
    end)");
    run(15);
    EXPECT_NEAR(place_of(game(), entity).y, 8 * 0.25 * 0.25 * 2.5, 1e-6);
    EXPECT_NEAR(game().scene().get<Light>(entity)->intensity, 25.0f, 1e-3f);
    EXPECT_EQ(run(60), "0.0\t80.0\t0.0\n");
    EXPECT_EQ(place_of(game(), entity).y, 8.0);
}

TEST_F(GameTime, CanBeScaledAndPausedByAScriptThatGoesOnRunning) {
    const Entity puck = scene.add("puck", Shape{}, Body{.gravity_scale = 0, .velocity = {1, 0, 0}});
    add("rules", R"(local waited = 0
        function on_start() game.time_scale(0.5); timer.after(1, game.pause) end
        function on_update(seconds, real_seconds)
            if seconds == 0 then waited = waited + real_seconds end
            if waited > 1 then game.pause(false) end
        end)");
    run(150);
    EXPECT_TRUE(game().is_paused);
    EXPECT_NEAR(game().scene().time(), 1.0, 1e-6);
    EXPECT_NEAR(place_of(game(), puck).x, 1.0, 1e-3);
    run(40);
    EXPECT_GT(place_of(game(), puck).x, 1.03);
}

TEST_F(GameTime, AnErrorInATimerNamesTheEntityByItsPath) {
    scene.set_parent(add("coin", "timer.after(0, function() error('oops') end)"), scene.create("chest"));
    run(2);
    EXPECT_TRUE(mentions(warnings.text(), {"chest/coin", "coin.lua:1", "oops"}));
    EXPECT_TRUE(refuses([] { check_script("x = 1\nif x then", "a.lua"); }, {"a.lua:2"}));
}

}  // namespace
}  // namespace lambent::test
