#include "render/frame/overruler.h"

#include "scene/tables.h"

namespace lambent {
namespace {

std::string text_of(const Settings& settings, std::string_view key) try {
    return setting_text(settings, key);
} catch (const Error&) {
    return "(in memory)";  // an asset that has no file
}

// One member of the settings, in four versions of them.
struct Versions {
    const void* before;
    const void* after;
    const void* wanted;
    const void* initial;
};

void for_each_change(Fields fields, const std::string& prefix, const Versions& owners,
                     const std::function<void(const std::string& key, const Field&, const Versions&)>& visit) {
    for (const Field& field : fields) {
        const Versions members{field.member(owners.before), field.member(owners.after), field.member(owners.wanted),
                               field.member(owners.initial)};
        if (field.equal(members.before, members.after)) continue;
        const std::string key = prefix + std::string(field.name);
        if (field.nested) {
            for_each_change(field.nested(), key + ".", members, visit);
        } else {
            visit(key, field, members);
        }
    }
}

}  // namespace

void Overruler::overrule(std::string_view reason, const std::function<void(Settings&)>& change) {
    const Settings before = plan_.settings;
    change(plan_.settings);
    note(reason, before, plan_.settings);
}

void Overruler::note(std::string_view reason, const Settings& before, const Settings& after) {
    static const Settings defaults;
    const auto record = [&](const std::string& key, const Field& field, const Versions& values) {
        std::erase_if(plan_.overruled, [&](const Overrule& earlier) { return earlier.key == key; });
        if (field.equal(values.wanted, values.after)) return;
        plan_.overruled.push_back({key, text_of(wanted_, key), text_of(after, key), std::string(reason),
                                   field.equal(values.wanted, values.initial)});
    };
    for_each_change(Codec<Settings>::fields(), "", {&before, &after, &wanted_, &defaults}, record);
}

}  // namespace lambent
