#include "runtime/scripts/scripts.h"

#include <cstdio>
#include <ranges>

#include "core/files.h"
#include "runtime/project.h"
#include "runtime/scripts/properties.h"
#include "runtime/scripts/sandbox.h"
#include "scene/label.h"

namespace lambent {
namespace {

using lua::Call;

// A file that is missing has a time too, the earliest.
std::filesystem::file_time_type time_of(const std::filesystem::path& file) {
    std::error_code missing;
    return last_write_time(file, missing);
}

// Its values are weak, so that an entity's handle goes once no script holds it.
void make_handles(lua_State* thread) {
    lua_newtable(thread);
    Call(thread).push(nest_under("__mode", "v"));
    lua_setmetatable(thread, -2);
    lua_setfield(thread, LUA_REGISTRYINDEX, "handles");
}

void push_code(lua_State* thread, std::string_view code, const std::string& name) {
    // As Lua's own loader does, it skips a first line such as #!/usr/bin/lua.
    if (code.starts_with('#')) code.remove_prefix(std::min(code.find('\n'), code.size()));
    if (code.starts_with(LUA_SIGNATURE[0])) fail("{}: it is bytecode, and only source is run", name);
    if (luaL_loadbufferx(thread, code.data(), code.size(), ("@" + name).c_str(), "t") == LUA_OK) return;
    const std::string message = lua_tostring(thread, -1);
    lua_pop(thread, 1);
    throw Error(message);
}

// Gives a reference to them.
int make_globals(const Call& call, Entity entity, const Json& values) {
    lua_newtable(call.thread);
    call.set("self", entity);
    lua_newtable(call.thread);
    for (const auto& [name, value] : values.members()) {
        call.push(name);
        lua::push_named_value(call, value);
        lua_rawset(call.thread, -3);
    }
    lua_setfield(call.thread, -2, "values");
    lua_newtable(call.thread);
    lua_pushglobaltable(call.thread);
    lua_setfield(call.thread, -2, "__index");
    lua_setmetatable(call.thread, -2);
    return luaL_ref(call.thread, LUA_REGISTRYINDEX);
}

}  // namespace

void check_script(std::string_view code, const std::string& name) {
    const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
    push_code(state.get(), without_byte_order_mark(code), name);
}

Scripts::Scripts(Game& owner, const GameOptions& options, References& references)
    : game(owner), saves(options.saves), options_(options), references_(references) {
    spare.create();
}

Scripts::~Scripts() = default;

void Scripts::open() {
    machine_ = std::make_unique<lua::Machine>(*this, options_.script_seconds, options_.script_bytes);
    lua_State* thread = machine_->main;
    for (const auto libraries :
         {lua::vector_libraries(), lua::entity_libraries(), lua::game_libraries(), lua::timer_libraries()}) {
        for (const lua::Library& library : libraries) install(thread, library);
    }
    install(thread, lua::property_library());
    make_handles(thread);
    open_sandbox(*machine_);
    open_tweens(*machine_);
    Call(thread).push(lua::Property{});
    lua_setglobal(thread, "settings");
    lua_newtable(thread);
    lua_setglobal(thread, "shared");
    luaL_loadstring(thread, text("math.randomseed({})", game.scene().settings.seed).c_str());
    machine_->call(thread, 0, 0);
}

void Scripts::push_chunk(lua_State* thread, const std::filesystem::path& file) {
    const std::string name = file.lexically_proximate(options_.project).string();
    file_in_project(options_.project, name);
    const auto [entry, is_new] = sources_.try_emplace(file, time_of(file));
    std::string& code = entry->second.code;
    std::error_code error;
    if (code.empty() && file_size(file, error) != 0)
        code = within(name, [&] { return std::string(without_byte_order_mark(as_text(read_file(file)))); });
    push_code(thread, code, name);
}

void Scripts::push_module(const Call& call, std::string_view name) {
    std::string path(name.ends_with(".lua") ? name.substr(0, name.size() - 4) : name);
    if (!path.contains('/')) std::ranges::replace(path, '.', '/');
    const std::filesystem::path file = file_in_project(options_.project, path + ".lua");
    sources_.try_emplace(file, time_of(file)).first->second.is_module = true;
    push_chunk(call.thread, file);
}

void Scripts::stop(Entity entity, const std::string& message) {
    ++errors_;
    running_.at(entity).is_stopped = true;
    // A thousand entities may share one mistake.
    if (std::exchange(last_error_, message) == message) return;
    const Scene& scene = game.scene();
    warn(text("the script of {} is stopped: {}",
              scene.contains(entity) ? label_of(scene, entity) : "a destroyed entity", message));
}

void Scripts::drop_globals(Running& script) {
    if (script.globals) luaL_unref(machine_->main, LUA_REGISTRYINDEX, std::exchange(script.globals, 0));
    script.has_started = false;
}

void Scripts::drop_timers() {
    if (!machine_) return;
    timers.cancel_unless(machine_->main,
                         [&](Entity owner) { return running_.contains(owner) && running_.at(owner).globals != 0; });
}

void Scripts::run(lua_State* thread, Entity entity, int arguments, int results) {
    const Entity caller = std::exchange(current_, entity);
    const std::optional<lua::Machine::Failure> failure = machine_->call(thread, arguments, results);
    current_ = caller;
    if (!failure) return;
    const std::filesystem::path file = running_.at(entity).file;
    const std::string name = file.lexically_proximate(options_.project).string();
    stop(entity, failure->message.contains(".lua:") ? failure->message : text("{}: {}", name, failure->message));
    if (!failure->ran_away) return;
    // The same would happen to each entity that has this file, and what they hold may be all the memory.
    for (Running& script : std::views::values(running_)) {
        if (script.file != file) continue;
        script.is_stopped = true;
        drop_globals(script);
    }
    drop_timers();
    lua_gc(thread, LUA_GCCOLLECT);
}

bool Scripts::push_callback(lua_State* thread, Entity entity, std::string_view name) {
    const auto found = running_.find(entity);
    if (found == running_.end() || found->second.is_stopped || !found->second.globals) return false;
    if (!game.scene().contains(entity)) return false;
    lua_rawgeti(thread, LUA_REGISTRYINDEX, found->second.globals);
    const bool has_it = Call(thread).get(-1, name) == LUA_TFUNCTION;
    lua_remove(thread, -2);
    if (!has_it) lua_pop(thread, 1);
    return has_it;
}

Entity Scripts::push_nearest_callback(Entity entity, std::string_view name) {
    if (!machine_) return {};
    while (entity && !push_callback(machine_->main, entity, name)) entity = game.scene().parent(entity);
    return entity;
}

void Scripts::load(Entity entity) {
    lua_State* thread = machine_->main;
    Running& script = running_.at(entity);
    if (!game.scene().contains(entity) || !game.scene().get<Script>(entity)) return;
    try {
        push_chunk(thread, script.file);
    } catch (const Error& error) {
        // One that is running goes on as it was.
        if (!script.globals || script.is_stopped) return stop(entity, error.what());
        if (std::exchange(last_error_, error.what()) != error.what()) warn(error.what());
        return;
    }
    if (!script.globals)
        script.globals = make_globals(Call(thread), entity, read_field(game.scene(), entity, "script.values"));
    lua_rawgeti(thread, LUA_REGISTRYINDEX, script.globals);
    lua_setupvalue(thread, -2, 1);
    script.is_stopped = false;
    run(thread, entity, 0);
}

void Scripts::follow_scene() {
    const Scene& scene = game.scene();
    for (auto entry = running_.begin(); entry != running_.end();) {
        const Script* script = scene.contains(entry->first) ? scene.get<Script>(entry->first) : nullptr;
        const bool stays = script && script->file == entry->second.file;
        if (!stays) drop_globals(entry->second);
        entry = stays ? std::next(entry) : running_.erase(entry);
    }
    drop_timers();
    std::vector<Entity> added = scene.all<Script>();
    std::erase_if(added, [&](Entity entity) {
        const std::filesystem::path& file = scene.get<Script>(entity)->file;
        return file.empty() || !running_.try_emplace(entity, file).second;
    });
    if (!added.empty() && !machine_) open();
    // All are loaded before any is started, so that each can send to the others.
    for (const Entity entity : added) {
        if (!running_.at(entity).is_stopped) load(entity);
    }
}

void Scripts::update(double seconds, double real_seconds, std::span<const UiEvent> events) {
    follow_scene();
    if (running_.empty()) return;
    lua_State* thread = machine_->main;
    const std::vector<Entity> entities = game.scene().all<Script>();
    for (const Entity entity : entities) {
        const auto found = running_.find(entity);
        if (found == running_.end() || found->second.has_started || found->second.is_stopped) continue;
        if (push_callback(thread, entity, "on_start")) run(thread, entity, 0);
        found->second.has_started = !found->second.is_stopped;
    }
    for (const UiEvent& event : events) tell(event);
    timers.advance(
        thread, seconds, [&](Entity owner) { return game.scene().contains(owner) && !running_.at(owner).is_stopped; },
        [&](Entity owner, int arguments) { run(thread, owner, arguments); });
    for (const Entity entity : entities) {
        if (push_callback(thread, entity, "on_update")) run(thread, entity, Call(thread).give(seconds, real_seconds));
    }
}

// It goes to the nearest script at or above the widget that has a callback for it.
void Scripts::tell(const UiEvent& event) {
    constexpr std::string_view callbacks[] = {"on_enter",  "on_leave",  "on_press", "on_release", "on_click",
                                              "on_change", "on_submit", "on_focus", "on_blur"};
    const Scene& scene = game.scene();
    if (event.scene != &scene || !scene.contains(event.widget)) return;
    if (const Entity entity = push_nearest_callback(event.widget, callbacks[std::to_underlying(event.kind)]))
        run(machine_->main, entity, Call(machine_->main).give(event.widget));
}

void Scripts::tell_of_end(Entity entity, const std::string& clip) {
    if (const Entity told = push_nearest_callback(entity, "on_animation_end"))
        run(machine_->main, told, Call(machine_->main).give(clip, entity));
}

void Scripts::tell(const Contact& contact) {
    if (!machine_ || !push_callback(machine_->main, contact.first, contact.begins ? "on_contact" : "on_contact_end"))
        return;
    const Call call(machine_->main);
    call.push(contact.second);
    lua_newtable(call.thread);
    call.set("trigger", contact.is_trigger);
    call.set("point", contact.point);
    call.set("normal", DVec3(-contact.normal));
    call.set("speed", double{contact.speed});
    run(call.thread, contact.first, 2);
}

int Scripts::send(const Call& call) {
    const Entity entity = call.entity(1);
    if (!push_callback(call.thread, entity, call.string(2))) return 0;
    lua_replace(call.thread, 2);
    run(call.thread, entity, call.count() - 2, LUA_MULTRET);
    return call.count() - 1;
}

void Scripts::reload() {
    std::set<std::filesystem::path> changed;
    bool has_new_module = false;
    for (auto& [file, source] : sources_) {
        if (const auto written = time_of(file); std::exchange(source.written, written) == written) continue;
        changed.insert(file);
        has_new_module |= source.is_module;
        source.code.clear();
    }
    if (changed.empty()) return;
    lua_State* thread = machine_->main;
    last_error_.clear();
    // Any script may hold a part of a module.
    if (has_new_module) {
        lua_getfield(thread, LUA_REGISTRYINDEX, "forget_modules");
        machine_->call(thread, 0, 0);
    }
    for (const Entity entity : game.scene().all<Script>()) {
        const auto found = running_.find(entity);
        if (found == running_.end() || !(has_new_module || changed.contains(found->second.file))) continue;
        load(entity);
        if (found->second.has_started && push_callback(thread, entity, "on_reload")) run(thread, entity, 0);
    }
}

void Scripts::forget_level() {
    for (Running& script : std::views::values(running_)) drop_globals(script);
    running_.clear();
    drop_timers();
    ++level_;
    if (machine_) make_handles(machine_->main);
}

References& Scripts::references() {
    references_.shallowest.clear();
    return references_;
}

bool Scripts::exists(const lua::Handle& handle) const {
    return handle.level == level_ && game.scene().contains(handle.entity);
}

Entity Scripts::entity_of(const lua::Handle& handle) const {
    if (!exists(handle)) fail("the entity has been destroyed");
    return handle.entity;
}

void Scripts::print(std::string_view line) const {
    if (options_.print) return options_.print(line);
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fputc('\n', stdout);
    std::fflush(stdout);
}

}  // namespace lambent
