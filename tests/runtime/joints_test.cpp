// Joints, bodies of several colliders, layers and queries.
#include <algorithm>

#include "support/games.h"

namespace lambent::test {
namespace {

constexpr double g = 9.81;
const Collider small_ball{.shape = ColliderShape::sphere, .radius = 0.01f};
constexpr Body floating{.gravity_scale = 0, .angular_damping = 0};

Entity add_floor(Scene& scene, const Collider& collider = {}) {
    return scene.add("floor", Transform{{0, -0.5, 0}}, Shape{.size = {100, 1, 100}}, collider);
}

float position_of(Game& game, Entity joint) {
    return game.scene().get<Joint>(joint)->position;
}

TEST(Joints, OneWithNothingToMoveIsAWarning) {
    const Warnings warnings;
    Scene scene;
    scene.add("gate", Shape{}, Collider{}, Joint{});
    Game game(std::move(scene), silent);
    run_for(game, 2);
    EXPECT_TRUE(mentions(warnings.text(), {"gate", "body"}));
}

// To second order in the amplitude.
TEST(Joints, APendulumHasItsPeriodOnAHingeABallAndARod) {
    constexpr double length = 2.0;
    constexpr double amplitude = 0.2;
    const DVec3 bob = length * DVec3(std::sin(amplitude), -std::cos(amplitude), 0);
    for (const JointKind kind : {JointKind::hinge, JointKind::ball, JointKind::distance}) {
        Scene scene;
        scene.settings.physics.rate = 240;
        const Entity entity = scene.add(
            "bob", Transform{bob}, Body{.angular_damping = 0},
            Collider{.shape = ColliderShape::sphere, .radius = 0.05f},
            Joint{.kind = kind, .anchor = kind == JointKind::distance ? DVec3(0.0) : -bob, .axis = {0, 0, 1}});
        Game game(std::move(scene), silent);
        std::vector<double> crossings;
        for (double x = bob.x; crossings.size() < 4 && game.scene().time() < 20.0;) {
            game.step(frame);
            const double before = std::exchange(x, place_of(game, entity).x);
            if (before > 0.0 && x <= 0.0) crossings.push_back(game.scene().time() + frame * x / (before - x));
            ASSERT_NEAR(glm::length(place_of(game, entity)), length, 0.002);
        }
        ASSERT_EQ(crossings.size(), 4u);
        const double period = 2.0 * glm::pi<double>() * std::sqrt(length / g) * (1.0 + amplitude * amplitude / 16.0);
        EXPECT_NEAR((crossings[3] - crossings[0]) / 3.0, period, 0.003 * period);
    }
}

TEST(Joints, MotorsKeepTheirSpeedStopAtTheLimitAndFindAPosition) {
    for (const auto& [kind, unit] : {std::pair(JointKind::hinge, 30.0f), {JointKind::slider, 1.0f}}) {
        Scene scene;
        const Entity entity = scene.add("part", floating, Shape{},
                                        Joint{.kind = kind,
                                              .limited = true,
                                              .min = -unit,
                                              .max = 2 * unit,
                                              .motor = Motor::speed,
                                              .target = unit,
                                              .strength = 1e4});
        Game game(std::move(scene), silent);
        run_for(game, 60);
        EXPECT_NEAR(position_of(game, entity), unit, 0.02f * unit);
        const Transform& place = *game.scene().get<Transform>(entity);
        EXPECT_NEAR(kind == JointKind::hinge ? glm::degrees(yaw(place.rotation)) : place.translation.y, unit,
                    0.02f * unit);
        run_for(game, 120);
        EXPECT_NEAR(position_of(game, entity), 2 * unit, 0.03f * unit);

        // A body that is made again keeps the joint's zero.
        game.scene().edit<Body>(entity).mass = 3;
        game.scene().edit<Joint>(entity).motor = Motor::position;
        game.scene().edit<Joint>(entity).target = -0.5f * unit;
        run_for(game, 180);
        EXPECT_NEAR(position_of(game, entity), -0.5f * unit, 0.02f * unit);
    }
}

TEST(Joints, AWeldHoldsUntilItsOtherIsDestroyedAndARopeUntilItIsTaut) {
    Scene scene;
    const Entity wall = scene.add("wall", Shape{}, Collider{});
    const Entity welded = scene.add("sign", Transform{{0.8, 0, 0}}, Shape{}, Body{}, Joint{JointKind::fixed, wall});
    const Entity hung =
        scene.add("lamp", Transform{{5, -1, 0}}, small_ball, Body{},
                  Joint{.kind = JointKind::distance, .other_anchor = {5, 0, 0}, .limited = true, .min = 0, .max = 3});
    Game game(std::move(scene), silent);
    run_for(game, 120);
    EXPECT_TRUE(near(place_of(game, welded), {0.8, 0, 0}, 0.002)) << "the two overlap, and do not collide";
    EXPECT_TRUE(near(place_of(game, hung), {5, -3, 0}, 0.005));
    game.scene().destroy(wall);
    run_for(game, 60);
    EXPECT_NEAR(place_of(game, welded).y, -g / 2, 0.1);
}

TEST(Joints, ACharacterPushesADoorOpenAndKnowsItsRealVelocity) {
    Scene scene;
    add_floor(scene);
    const Entity door = scene.add("door", Transform{{0, 1.05, -2}}, Shape{.size = {1.6, 2, 0.1}}, Body{.mass = 15},
                                  Joint{.anchor = {-0.8, 0, 0}, .limited = true, .min = 0, .max = 100});
    scene.add("wall", Transform{{0, 1, -6}}, Shape{.size = {20, 2, 1}}, Collider{});
    const Entity walker = scene.add("walker", Transform{{0.3, 0.9, 0}}, Character{.walk = {0, 0, -2}});
    Game game(std::move(scene), silent);
    run_for(game, 20);
    EXPECT_TRUE(near(game.scene().get<Character>(walker)->velocity, {0, 0, -2}, 0.01));
    run_for(game, 280);
    EXPECT_GT(position_of(game, door), 45.0f);
    EXPECT_NEAR(place_of(game, walker).z, -5.2, 0.05);
    EXPECT_TRUE(near(game.scene().get<Character>(walker)->velocity, {0, 0, 0}, 0.01));
}

TEST(Joints, ThatCannotBeMadeAreWarnedOfOnceByTheirPath) {
    Scene scene;
    scene.set(scene.create("hinge", scene.create("shed")), Joint{});
    const Warnings warnings;
    Game game(std::move(scene), silent);
    run_for(game, 3);
    EXPECT_TRUE(mentions(warnings.text(), {"shed/hinge", "no body"}));
    EXPECT_EQ(std::ranges::count(warnings.text(), '\n'), 1);
}

TEST(Compounds, ATableOfFiveCollidersFallsAndStands) {
    Scene scene;
    add_floor(scene);
    const Entity table = scene.add("table", Transform{{0, 2, 0}}, Body{.mass = 10});
    const auto add_piece = [&](const DVec3& place, const Vec3& size) {
        scene.set_parent(scene.add("piece", Transform{place}, Shape{.size = size}, Collider{}), table);
    };
    add_piece({0, 0.75, 0}, {2, 0.1, 1});
    for (int leg = 0; leg < 4; ++leg) add_piece({leg % 2 ? 0.9 : -0.9, 0.35, leg < 2 ? 0.4 : -0.4}, {0.1, 0.7, 0.1});
    const Warnings warnings;
    Game game(std::move(scene), silent);
    run_for(game, 180);
    EXPECT_TRUE(near(game.scene().world_from_local(table), DMat4(1.0), 0.01));
    EXPECT_EQ(game.cast_ray({0, 5, 0}, {0, -1, 0}, 9).value_or(RayHit()).entity, table);
    EXPECT_FALSE(game.cast_ray({0, 0.3, 5}, {0, 0, -1}, 9)) << "there is room between its legs";
    EXPECT_EQ(warnings.text(), "");
}

// It slides v^2 / (2 mu g), where mu is the geometric mean.
TEST(Compounds, EachPieceKeepsItsFriction) {
    Scene scene;
    add_floor(scene, {.friction = 1.0f});
    const Entity sledge = scene.add("sledge", Transform{{0, 0.1, 0}}, Body{.turns = false, .velocity = {3, 0, 0}});
    scene.set_parent(scene.add("seat", Transform{{0, 0.3, 0}}, Shape{.size = {1, 0.2, 1}}, Collider{.friction = 1}),
                     sledge);
    scene.set_parent(scene.add("runner", Shape{.size = {1, 0.2, 1}}, Collider{.friction = 0.04f}), sledge);
    Game game(std::move(scene), silent);
    run_for(game, 150);
    EXPECT_NEAR(place_of(game, sledge).x, 9.0 / (2 * 0.2 * g), 0.1);
}

TEST(Layers, FilterBodiesAndCharactersFromEitherSide) {
    Scene scene;
    add_floor(scene, {.layer = "ground", .ignores = {"ghosts"}});
    const auto drop = [&](double x, const auto&... components) {
        return scene.add("", Transform{{x, 1, 0}}, components...);
    };
    const Entity stays[] = {drop(0, Body{}, Shape{}, Collider{.ignores = {"water"}}), drop(2, Character{})};
    const Entity falls[] = {drop(4, Body{}, Shape{}, Collider{.layer = "ghosts"}),
                            drop(6, Body{}, Shape{}, Collider{.ignores = {"ground"}}),
                            drop(8, Character{.ignores = {"ground"}})};
    Game game(std::move(scene), silent);
    run_for(game, 90);
    for (const Entity entity : stays) EXPECT_GT(place_of(game, entity).y, 0.4);
    for (const Entity entity : falls) EXPECT_LT(place_of(game, entity).y, -5.0);
}

TEST(Triggers, SenseStaticCollidersIfAsked) {
    for (const bool senses : {false, true}) {
        Scene scene;
        add_floor(scene);
        const Entity probe =
            scene.add("probe", Collider{.shape = ColliderShape::box, .trigger = true, .senses_static = senses});
        Game game(std::move(scene), silent);
        std::vector<bool> begins;
        game.on_contact = [&](const Contact& contact) { begins.push_back(contact.begins); };
        run_for(game, 90);
        game.scene().edit<Transform>(probe).translation.y = 3;
        run_for(game, 3);
        EXPECT_EQ(begins, (senses ? std::vector{true, false} : std::vector<bool>()));
    }
}

class Queries : public Scripted {};

TEST_F(Queries, CastShapesAndFindOverlapsByLayer) {
    add_floor(scene, {.layer = "ground"});
    scene.add("crate", Transform{{0, 1, 0}}, Shape{}, Collider{});
    scene.add("zone", Transform{{0, 3, 0}}, Collider{.shape = ColliderShape::box, .trigger = true});
    add("asker", R"(function on_start()
        local ball, down = {shape = "sphere", radius = 0.25}, vec(0, -1, 0)
        local function show(hit) print(("%s %.2f %.2f %.2f"):format(hit.entity.name, hit.distance, hit.point.y, hit.normal.y)) end
        show(physics.cast_shape(ball, vec(0, 5, 0), down))
        show(physics.cast_shape({shape = "box", size = vec(2, 1, 1), rotation = euler(0, 0, 90)}, vec(0, 5, 0), down))
        show(physics.cast_shape(ball, vec(0, 5, 0), down, 9, {"default"}))
        print(physics.cast_ray(vec(0, 5, 0), down, 9, {scene.find("crate"), "ground"}) == nil)
        for _, entity in ipairs(physics.overlap({shape = "capsule", height = 4}, vec(0, 2, 0), "ground")) do print(entity.name) end
    end)");
    const std::string said = run();
    EXPECT_TRUE(mentions(said, {"crate 3.25 1.50 1.00\ncrate 2.50 1.50 1.00\nfloor 4.75 ", "\ntrue\ncrate\nzone\n"}));
    EXPECT_EQ(warnings.text(), "");
}

}  // namespace
}  // namespace lambent::test
