#include <algorithm>
#include <random>

#include "support/games.h"

namespace lambent::test {
namespace {

constexpr double g = 9.81;
constexpr Shape ball{.kind = ShapeKind::sphere, .segments = 8};
// Resting bodies may sink in by this much.
constexpr double slop = 0.0025;

// Its top is at 0.
Entity add_floor(Scene& scene, const Collider& collider = {}) {
    return scene.add("floor", Transform{{0, -0.5, 0}}, Shape{.size = {100, 1, 100}}, collider);
}

Entity add_walker(Scene& scene, const Vec3& walk = Vec3(0.0f)) {
    return scene.add("walker", Transform{{0, 0.9, 0}}, Character{.walk = walk});
}

// Semi-implicit Euler is ahead of the parabola by half a step's worth of the speed.
double fall_after(double seconds, double step) {
    return 0.5 * g * seconds * (seconds + step);
}

TEST(Physics, ADroppedBallFollowsGravity) {
    for (const float rate : {60.0f, 960.0f}) {
        Scene scene;
        scene.settings.physics.rate = rate;
        const Entity dropped = scene.add("ball", ball, Body{.velocity = {2, 0, 0}});
        Game game(std::move(scene), silent);
        run_for(game, 60);
        EXPECT_TRUE(near(place_of(game, dropped), DVec3(2, -fall_after(1.0, 1.0 / rate), 0), 1e-3));
        EXPECT_TRUE(near(game.scene().get<Body>(dropped)->velocity, DVec3(2, -g, 0), 1e-3));
    }
}

TEST(Physics, FramesOfAnyLengthSeeOneSmoothMotion) {
    std::mt19937 random(1);
    Scene scene;
    const Entity thrown = scene.add("ball", ball, Body{.velocity = {3, 0, 0}});
    Game game(std::move(scene), silent);
    for (double time = 0.0; time < 2.0;) {
        const double seconds = std::uniform_real_distribution(0.0, random() % 4 ? 0.01 : 0.1)(random);
        game.step(seconds);
        time += seconds;
        // A chord of the parabola strays from it by g h^2 / 8.
        ASSERT_TRUE(near(place_of(game, thrown), DVec3(3 * time, -fall_after(time, frame), 0), 5e-4)) << time;
    }
}

TEST(Physics, AScenesUnitsCanBePixels) {
    Scene scene;
    scene.settings.physics.units_per_meter = 32;
    const Entity dropped = scene.add("ball", Body{.planar = true, .velocity = {64, 0, 50}},
                                     Collider{.shape = ColliderShape::sphere, .radius = 8});
    Game game(std::move(scene), silent);
    run_for(game, 60);
    EXPECT_TRUE(near(place_of(game, dropped), DVec3(64, -32 * fall_after(1.0, frame), 0), 0.01));
}

TEST(Physics, EveryShapeComesToRestOnEveryFloor) {
    for (const ColliderShape ground : {ColliderShape::box, ColliderShape::convex, ColliderShape::mesh}) {
        Scene scene;
        add_floor(scene, {.shape = ground, .size = {100, 1, 100}});
        const auto drop = [&](double x, const Shape& shape, const Collider& collider = {}) {
            return scene.add("", Transform{.translation = {x, 2.5, 0}, .scale = DVec3(2.0)}, shape, collider,
                             Body{.turns = false});
        };
        const std::map<Entity, double> heights{
            {drop(0, ball), 1.0},
            {drop(5, {.size = {1, 0.5, 1}}), 0.5},
            {drop(10, {.kind = ShapeKind::capsule}), 2.0},
            {drop(15, {.kind = ShapeKind::cylinder, .segments = 8}), 1.0},
            {drop(20, ball, {.shape = ColliderShape::sphere, .radius = 0.25f, .offset = {0, -0.5, 0}}), 1.5}};
        Game game(std::move(scene), silent);
        run_for(game, 120);
        for (const auto& [entity, height] : heights) EXPECT_NEAR(place_of(game, entity).y, height, slop);
    }
}

TEST(Physics, ASkinnedMeshCollidesAsItIsDrawn) {
    Scene scene;
    add_floor(scene);
    Geometry box = make_geometry({});
    box.joint_weights.assign(box.positions.size(), {0, 1.0f});
    const Entity body = scene.add("body", Transform{{0, 3, 0}}, Body{});
    const Entity joint = scene.create("joint", body);
    scene.set(joint, Transform{{0, -1, 0}});
    const Entity skin = scene.create("skin", body);
    scene.set(skin, Mesh{{std::make_shared<const Geometry>(box)}});
    scene.set(skin, Skin{{joint}, {Mat4(1.0f)}});
    Game game(std::move(scene), silent);
    run_for(game, 180);
    EXPECT_NEAR(place_of(game, body).y, 1.5, slop);
}

TEST(Physics, ABounceKeepsItsShareOfTheSpeedAndASlideStopsByFriction) {
    Scene scene;
    scene.settings.physics.rate = 240;
    add_floor(scene, {.friction = 0.4f});
    const Entity bouncing = scene.add("", Transform{{0, 4.5, 9}}, ball, Body(), Collider{.restitution = 0.5f});
    const Entity sliding = scene.add("", Transform{{0, 0.1, 0}}, Shape{.size = {1, 0.2, 1}}, Collider{.friction = 0.4f},
                                     Body{.velocity = {4, 0, 0}});
    Game game(std::move(scene), silent);
    run_for(game, 60);  // it lands after 0.9 s
    double highest = 0.0;
    for (int i = 0; i < 60; ++i, game.step(frame)) highest = std::max(highest, place_of(game, bouncing).y - 0.5);
    EXPECT_NEAR(highest, 0.25 * 4.0, 0.05);
    EXPECT_NEAR(place_of(game, sliding).x, 4.0 * 4.0 / (2 * 0.4 * g), 0.03);
}

TEST(Physics, CollisionsKeepMomentum) {
    Scene scene;
    scene.settings.physics.gravity = Vec3(0.0f);
    const Entity light = scene.add("", ball, Body{.mass = 1, .velocity = {4, 0, 0}}, Collider{.restitution = 1});
    const Entity heavy = scene.add("", Transform{{2, 0, 0}}, ball, Body{.mass = 3});
    Game game(std::move(scene), silent);
    run_for(game, 30);
    EXPECT_TRUE(near(game.scene().get<Body>(light)->velocity, DVec3(-2, 0, 0), 1e-3));
    EXPECT_TRUE(near(game.scene().get<Body>(heavy)->velocity, DVec3(2, 0, 0), 1e-3));
}

TEST(Physics, TakesWhatIsSetAndWakesWhatLosesItsSupport) {
    Scene scene;
    const Entity floor = add_floor(scene);
    const Entity parent = scene.add("", Transform{{10, 0, 0}, angleAxis(1.0, DVec3(0, 1, 0))});
    const Entity box = scene.add("", Transform{{0, 0.5, 0}}, Shape(), Body());
    scene.set_parent(box, parent);
    Game game(std::move(scene), silent);
    run_for(game, 90);
    EXPECT_TRUE(near(place_of(game, box), DVec3(10, 0.5, 0), slop));

    game.scene().edit<Transform>(box).translation = {0, 20, 0};
    game.scene().edit<Body>(box).velocity = {0, 0, 1};
    run_for(game, 60);
    EXPECT_TRUE(near(place_of(game, box), DVec3(10, 20 - fall_after(1.0, frame), 1), 1e-3));

    run_for(game, 400);
    game.scene().destroy(floor);
    run_for(game, 60);
    EXPECT_LT(place_of(game, box).y, -4.0);
}

TEST(Physics, TellsOnceOfEachContactEvenIfItFallsAsleep) {
    Scene scene;
    const Entity floor = add_floor(scene);
    const Entity gate = scene.add("gate", Transform{{0, 3, 0}}, Collider{.shape = ColliderShape::box, .trigger = true});
    const Entity dropped = scene.add("ball", Transform{{0, 5.5, 0}}, ball, Body());
    Game game(std::move(scene), silent);
    std::vector<Contact> told;
    game.on_contact = [&](const Contact& contact) { told.push_back(contact); };
    run_for(game, 300);

    ASSERT_EQ(told.size(), 3u);
    EXPECT_TRUE(told[0].first == gate && told[0].second == dropped && told[0].is_trigger && told[0].begins);
    EXPECT_TRUE(told[1].first == gate && !told[1].begins);
    EXPECT_TRUE(told[2].first == floor && !told[2].is_trigger && told[2].begins);
    EXPECT_TRUE(near(told[2].normal, DVec3(0, 1, 0), 1e-3));
    EXPECT_NEAR(told[2].speed, std::sqrt(2 * g * 5.0), 0.3);  // so the trigger did not slow it
}

TEST(Physics, AKinematicPlatformCarriesBodiesAndCharacters) {
    Scene scene;
    const Entity platform = add_floor(scene);
    scene.set(platform, Body{.kind = BodyKind::kinematic});
    const Entity box = scene.add("", Transform{{0, 0.5, 5}}, Shape(), Body());
    const Entity walker = add_walker(scene);
    Game game(std::move(scene), silent);
    game.on_update = [&](double seconds) {
        game.scene().edit<Transform>(platform).translation += DVec3(0.5, 0.25, 0) * seconds;
    };
    for (int i = 0; i < 288; ++i) game.step(1.0 / 144);
    // The box slips until friction has brought it up to speed.
    EXPECT_TRUE(near(place_of(game, box), DVec3(1, 1, 5), 0.06));
    EXPECT_TRUE(near(place_of(game, walker), DVec3(1, 1.4, 0), 0.04));
}

TEST(Physics, ACharacterClimbsStepsAndIsStoppedByWalls) {
    Scene scene;
    add_floor(scene);
    scene.add("step", Transform{{4, 0, 0}}, Shape{.size = {4, 0.5, 4}}, Collider());
    scene.add("wall", Transform{{5.5, 0, 0}}, Shape{.size = {1, 4, 4}}, Collider());
    const Entity walker = add_walker(scene, {2, 0, 0});
    Game game(std::move(scene), silent);
    run_for(game, 30);
    EXPECT_TRUE(near(place_of(game, walker), DVec3(1, 0.9, 0), 0.01));
    run_for(game, 180);
    EXPECT_TRUE(near(place_of(game, walker), DVec3(5 - 0.3, 0.25 + 0.9, 0), 0.03));
    EXPECT_TRUE(game.scene().get<Character>(walker)->on_ground);
}

TEST(Physics, ACharacterJumpsAsHighAsItsSpeedAllows) {
    Scene scene;
    add_floor(scene);
    const Entity walker = add_walker(scene);
    Game game(std::move(scene), silent);
    run_for(game, 5);
    game.scene().edit<Character>(walker).vertical_speed = 5;
    double highest = 0.0;
    for (int i = 0; i < 50; ++i) {
        game.step(frame);
        highest = std::max(highest, place_of(game, walker).y - 0.9);
        ASSERT_FALSE(game.scene().get<Character>(walker)->on_ground);
    }
    EXPECT_NEAR(highest, 25 / (2 * g) - 5 * frame / 2, 0.01);
    run_for(game, 20);
    EXPECT_TRUE(game.scene().get<Character>(walker)->on_ground);
}

TEST(Physics, ACharacterStandsOnGentleSlopesAndSlidesDownSteepOnes) {
    for (const double degrees : {30.0, 65.0}) {
        Scene scene;
        scene.add("", Transform{.rotation = angleAxis(glm::radians(degrees), DVec3(0, 0, 1))},
                  Shape{.kind = ShapeKind::plane, .size = Vec3(100)}, Collider());
        const Entity walker = scene.add("", Transform{{0, 1.5, 0}}, Character());
        Game game(std::move(scene), silent);
        run_for(game, 60);
        const DVec3 landed = place_of(game, walker);
        run_for(game, 60);
        EXPECT_EQ(distance(landed, place_of(game, walker)) < 1e-3, degrees < 50.0) << degrees;
    }
}

TEST(Physics, RaysMeetSpheresWhereGeometrySays) {
    std::mt19937 random(2);
    const auto direction = [&] {
        std::normal_distribution normal;
        return normalize(DVec3{normal(random), normal(random), normal(random)});
    };
    Scene scene;
    const DVec3 middle(1, 2, 3);
    const Entity sphere = scene.add("", Transform{middle}, Collider{.shape = ColliderShape::sphere, .radius = 2});
    scene.add("", Transform{middle}, Collider{.shape = ColliderShape::box, .size = Vec3(6), .trigger = true});
    Game game(std::move(scene), silent);
    for (int i = 0; i < 200; ++i) {
        const DVec3 origin = middle + 8.0 * direction();
        const DVec3 way = normalize(middle + 3.0 * direction() - origin);
        const double along = dot(middle - origin, way);
        const double inside = 4.0 - (64.0 - along * along);
        if (std::abs(inside) < 0.01) continue;
        const std::optional<RayHit> hit = game.cast_ray(origin, 5.0 * way, 20.0);
        ASSERT_EQ(hit.has_value(), inside > 0.0);
        if (!hit) continue;
        EXPECT_EQ(hit->entity, sphere);
        EXPECT_NEAR(hit->distance, along - std::sqrt(inside), 1e-3);
        EXPECT_TRUE(near(hit->normal, (hit->point - middle) / 2.0, 1e-3));
        EXPECT_FALSE(game.cast_ray(origin, way, hit->distance - 0.01));
        EXPECT_FALSE(game.cast_ray(origin, way, 20.0, sphere));
    }
    EXPECT_TRUE(refuses([&] { game.cast_ray(middle, DVec3(0.0), 1.0); }, {"direction"}));
}

TEST(Physics, AColliderThatCannotBeIsOneWarning) {
    Scene scene;
    scene.add("ghost", Body());
    scene.add("lump", Shape(), Body(), Collider{.shape = ColliderShape::mesh});
    scene.add("lost", Transform{{1e15, 0, 0}}, Shape(), Body());
    scene.add("flat", Transform{.scale = {1, 0, 1}}, Shape(), Body());
    const Warnings warnings;
    Game game(std::move(scene), silent);
    run_for(game, 5);
    EXPECT_TRUE(mentions(warnings.text(), {"\"ghost\"", "no mesh", "\"lump\"", "convex", "\"lost\"", "too far"}));
    EXPECT_EQ(std::ranges::count(warnings.text(), '\n'), 3);
}

TEST(Physics, TwoRunsGiveTheSameState) {
    const auto run = [] {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> across(-2.0, 2.0);
        Scene scene;
        add_floor(scene);
        add_walker(scene, {0.3f, 0, 0});
        for (int i = 0; i < 80; ++i)
            scene.add("", Transform{{across(random), 2 + 0.3 * i, across(random)}}, i % 2 ? ball : Shape(), Body());
        Game game(std::move(scene), silent);
        std::vector<DVec3> state;
        game.on_contact = [&](const Contact& contact) { state.push_back(contact.point); };
        run_for(game, 200);
        for (const Entity entity : game.scene().all<Transform>()) state.push_back(place_of(game, entity));
        return state;
    };
    const std::vector<DVec3> first = run();
    EXPECT_GT(first.size(), 300u);
    EXPECT_TRUE(first == run());
}

TEST(Physics, NoSpeedIsTooHighOrTooLowToBeKept) {
    for (const float speed : {0.01f, 3000.0f}) {
        Scene scene;
        const Entity shot = scene.add("shot", ball,
                                      Body{.gravity_scale = 0,
                                           .angular_damping = 0,
                                           .velocity = {speed, 0, 0},
                                           .angular_velocity = {0, 2 * speed, 0}});
        const Entity feather = scene.add("feather", ball, Transform{{0, 0, 5}}, Body{.gravity_scale = 0.001f});
        Game game(std::move(scene), silent);
        run_for(game, 120);
        EXPECT_NEAR(place_of(game, shot).x, 2 * speed, 1e-3 * speed);
        EXPECT_NEAR(game.scene().get<Body>(shot)->angular_velocity.y, 2 * speed, 1e-3 * speed);
        EXPECT_NEAR(place_of(game, feather).y, -0.001 * fall_after(2.0, frame), 1e-5);
    }
}

TEST(Physics, DampingIsExponentialHoweverStrong) {
    Scene scene;
    const Entity slowed = scene.add("ball", ball, Body{.gravity_scale = 0, .damping = 90, .velocity = {100, 0, 0}});
    Game game(std::move(scene), silent);
    run_for(game, 2);
    EXPECT_NEAR(game.scene().get<Body>(slowed)->velocity.x, 100 * std::exp(-90 * 2 * frame), 0.01);
}

TEST(Physics, ASlowBallBouncesTooAndASmallOneStaysOnTheFloor) {
    Scene scene;
    scene.settings.physics.gravity = Vec3(0.0f);
    add_floor(scene);
    const Entity slow =
        scene.add("ball", ball, Transform{{0, 0.6, 0}}, Body{.velocity = {0, -0.3f, 0}}, Collider{.restitution = 1});
    const Entity bead =
        scene.add("bead", Transform{{5, 0, 0}}, Body{}, Collider{.shape = ColliderShape::sphere, .radius = 0.01f});
    Game game(std::move(scene), silent);
    run_for(game, 60);
    EXPECT_NEAR(game.scene().get<Body>(slow)->velocity.y, 0.3, 0.01);
    EXPECT_NEAR(place_of(game, bead).y, 0.01, slop);
}

}  // namespace
}  // namespace lambent::test
