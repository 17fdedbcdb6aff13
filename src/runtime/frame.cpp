// The order of a game's frame.
#include "core/parallel.h"
#include "runtime/game_state.h"
#include "scene/animation.h"

namespace lambent {

void Game::State::run_frame(double real_seconds, std::span<const InputEvent> events, Window* window) {
    if (next_level || !has_begun) begin_level();
    if (!(game.time_scale >= 0.0 && game.time_scale <= 100.0)) fail("a time scale is from 0 to 100");
    const double seconds = game.is_paused ? 0.0 : real_seconds * game.time_scale;

    // The UI comes first, so that scripts see only the input that it left.
    const std::vector<UiEvent> ui_events = controls.take(scene, size, events);
    scripts.update(seconds, real_seconds, ui_events);
    if (game.on_update) game.on_update(seconds);
    for (const Contact& contact : physics.update(scene, seconds)) tell(contact);
    scene.update();

    // Nothing but animation moves entities from here on. Cameras and particles follow from the scene and its time,
    // and are worked out as it is drawn.
    sounds.follow(scene, real_seconds, size);
    const auto ends = clips_ending(scene, seconds);
    parallel_for(2, [&](std::size_t job) {
        if (job == 0) return sounds.flush();
        scene.advance(seconds);
        scene.update();
    });
    for (const auto& [entity, clip] : ends) {
        if (scene.contains(entity)) scripts.tell_of_end(entity, clip);
        if (scene.contains(entity) && game.on_animation_end) game.on_animation_end(entity, clip);
    }
    scene.update();

    if (!window) return;
    WindowSettings wanted = scene.settings.window;
    wanted.locks_cursor = controls.holds_cursor(scene);
    window->apply(wanted);
    draw(*window);
}

void Game::State::begin_level() {
    if (next_level) {
        // The window is the user's as much as the level's.
        WindowSettings& window = next_level->settings.window;
        window.full_screen = scene.settings.window.full_screen;
        if (window.title.empty()) window.title = scene.settings.window.title;
        scripts.forget_level();
        sounds.forget_level();
        physics = {};
        references.loaded.clear();
        scene = std::move(*next_level);
        next_level.reset();
    }
    check_settings(scene.settings);
    physics.update(scene, 0.0);  // so that scripts can cast rays as they start
    has_begun = true;
    has_drawn = false;
}

// Whoever hears of a contact may destroy either entity.
void Game::State::tell(const Contact& contact) {
    const auto stands = [&] { return scene.contains(contact.first) && scene.contains(contact.second); };
    Contact reversed = contact;
    std::swap(reversed.first, reversed.second);
    reversed.normal = -contact.normal;
    if (stands()) scripts.tell(contact);
    if (stands()) scripts.tell(reversed);
    if (stands() && game.on_contact) game.on_contact(contact);
}

// A script can make what cannot be drawn, and can mend it again.
void Game::State::draw(Window& window) {
    try {
        has_drawn |= window.draw(scene, {.size = size, .in_motion = true, .cut = !has_drawn, .live = true}).has_value();
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::device || !has_drawn) throw;
        if (std::exchange(draw_fault, error.what()) != error.what()) warn(error.what());
    }
}

}  // namespace lambent
