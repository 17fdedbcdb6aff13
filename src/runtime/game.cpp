#include "runtime/game_state.h"
#include "runtime/project.h"

namespace lambent {
namespace {

GameOptions with_full_paths(GameOptions options) {
    options.project = absolute(options.project / ".").lexically_normal().parent_path();
    return options;
}

void check_step(double seconds, Size size) {
    if (!(seconds >= 0.0 && seconds <= 1000.0)) fail("a step of {} seconds is not from 0 to 1000", seconds);
    if (size.area() == 0) fail("a game needs a picture of at least one pixel");
}

}  // namespace

Game::State::State(Game& owner, Scene first, GameOptions own)
    : game(owner), options(with_full_paths(std::move(own))), scene(std::move(first)) {}

Game::Game(Scene scene, GameOptions options)
    : state_(std::make_unique<State>(*this, std::move(scene), std::move(options))) {}

Game::~Game() = default;

void Game::step(double seconds, std::span<const InputEvent> events, Size size) {
    check_step(seconds, size);
    state_->size = size;
    state_->run_frame(seconds, events, nullptr);
}

void Game::step(double seconds, std::span<const InputEvent> events, Window& window) {
    if (const Size size = window.size(); size.area() > 0) state_->size = size;
    check_step(seconds, state_->size);
    state_->run_frame(seconds, events, &window);
}

Scene& Game::scene() {
    return state_->scene;
}

const Input& Game::input() const {
    return state_->controls.left_to_game();
}

Size Game::size() const {
    return state_->size;
}

Entity Game::spawn(const std::filesystem::path& file, Entity parent) {
    Scene& scene = state_->scene;
    if (parent) scene.name(parent);  // a stale one is refused before anything is added
    const Entity top = add_scene(scene, file_in_project(state_->options.project, file), state_->references);
    const bool has_one_root = !scene.get<ModelInstance>(top) && scene.children(top).size() == 1;
    const Entity root = has_one_root ? scene.children(top)[0] : top;
    scene.set_parent(root, parent);
    if (has_one_root) scene.destroy(top);
    return root;
}

void Game::change_level(const std::filesystem::path& file) {
    state_->next_level = load_scene(file_in_project(state_->options.project, file));
}

void Game::play_sound(Sound sound, std::optional<DVec3> place) {
    within("sound", [&] { Codec<Sound>::check(sound); });
    sound.file = state_->references.file_named(sound.file.string()).lexically_normal();
    sound.positioned = place.has_value();
    state_->sounds.play_once(sound, place.value_or(DVec3(0.0)));
}

std::optional<RayHit> Game::cast_ray(const DVec3& origin, const DVec3& direction, double distance, Entity ignored) {
    return physics().cast_ray(origin, direction, distance,
                              [&](Entity entity) { return entity != ignored && scene().contains(entity); });
}

const Physics& Game::physics() {
    if (!state_->has_begun) state_->begin_level();
    return state_->physics;
}

void Game::quit(int status) {
    state_->exit_status = status;
}

std::optional<int> Game::exit_status() const {
    return state_->exit_status;
}

std::size_t Game::script_errors() const {
    return state_->scripts.errors();
}

void Game::reload() {
    if (state_->watcher.reload(state_->scene)) state_->references.loaded.clear();
    state_->scripts.reload();
}

std::vector<Vec2> Game::listen(std::size_t samples) {
    return state_->sounds.render(samples);
}

}  // namespace lambent
