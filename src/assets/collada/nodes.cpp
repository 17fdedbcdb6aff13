#include "assets/collada/nodes.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "assets/conventions.h"
#include "assets/faces/lines.h"
#include "assets/instancing.h"
#include "core/math.h"

namespace lambent::collada {
namespace {

constexpr std::pair<std::string_view, std::size_t> step_sizes[] = {{"matrix", 16}, {"translate", 3}, {"rotate", 4},
                                                                   {"scale", 3},   {"lookat", 9},    {"skew", 7}};

// RenderMan's skew: points slide along one axis, as far as turns the other by the angle.
DMat4 skew(double angle, const DVec3& turned, const DVec3& slide) {
    const DVec3 along = normalize_or(slide, DVec3(0.0));
    const DVec3 across = normalize_or(turned - dot(turned, along) * along, DVec3(0.0));
    const double before = std::atan2(dot(turned, along), dot(turned, across));
    return {DMat3(1.0) + (std::tan(before + angle) - std::tan(before)) * outerProduct(along, across)};
}

DMat4 matrix_of(const Step& step) {
    const std::vector<double>& numbers = step.numbers;
    const auto vector = [&](std::size_t first) {
        return DVec3(numbers[first], numbers[first + 1], numbers[first + 2]);
    };
    const DMat4 identity(1.0);
    if (is(step.element, "matrix")) return matrix_from(numbers);
    if (is(step.element, "translate")) return translate(identity, vector(0));
    if (is(step.element, "scale")) return scale(identity, vector(0));
    if (is(step.element, "skew")) return skew(glm::radians(numbers[0]), vector(1), vector(4));
    if (is(step.element, "rotate"))
        return length(vector(0)) > 0.0 ? rotate(identity, glm::radians(numbers[3]), vector(0)) : identity;
    const DVec3 back = normalize_or(vector(0) - vector(3), DVec3(0, 0, 1));
    const DVec3 right = normalize_or(cross(vector(6), back), perpendicular(back));
    return {DVec4(right, 0.0), DVec4(cross(back, right), 0.0), DVec4(back, 0.0), DVec4(vector(0), 1.0)};
}

class Unfolder {
public:
    explicit Unfolder(const Document& document) : document_(document) {
        for (const Element node : document.all("node")) with_name_.try_emplace(attribute(node, "name"), node);
    }

    // Scene files know a node by its name and its place, so these are fixed: nodes are listed level by level, and
    // those with no id are numbered depth first.
    Hierarchy unfold(Element scene, Model& model) {
        model.nodes.reserve(instancing_.count(scene));
        Hierarchy hierarchy;
        // Each with the number of nameless nodes before it.
        std::vector<std::pair<Element, std::size_t>> queue{{scene, 0}};
        for (std::uint32_t index = 0; index < queue.size(); ++index) {
            auto [element, nameless] = queue[index];
            const Branch& branch = branch_of(element);
            Model::Node& node = model.nodes.emplace_back(std::string(name_of(element)), branch.transform);
            if (node.name.empty()) node.name = text("$ColladaAutoName$_{}", nameless++);
            for (const Element child : instancing_.children(element)) {
                node.children.push_back(static_cast<std::uint32_t>(queue.size()));
                queue.emplace_back(child, nameless);
                nameless += branch_of(child).nameless;
            }
            if (!hierarchy.copies.contains(element)) hierarchy.elements.push_back(element);
            hierarchy.copies[element].push_back(index);
        }
        return hierarchy;
    }

private:
    struct Branch {
        Transform transform;
        std::size_t nameless = 0;  // with all below it
    };

    static std::string_view name_of(Element node) {
        return attribute(node, attribute(node, "id").empty() ? "sid" : "id");
    }

    Element target_of(Element instance) const {
        const std::string_view url = attribute(instance, "url");
        if (const Element node = document_.find("node", url)) return node;
        if (const Element scene = document_.find("visual_scene", url)) return scene;
        const auto named = url.size() > 1 ? with_name_.find(url.substr(1)) : with_name_.end();
        return named == with_name_.end() ? document_.follow("node", instance, "url") : named->second;
    }

    std::vector<Element> children_of(Element element) const {
        std::vector<Element> children(std::from_range, element.children("node"));
        for (const Element instance : element.children("instance_node")) {
            if (const Element target = target_of(instance)) children.push_back(target);
        }
        return children;
    }

    const Branch& branch_of(Element element) {
        if (const auto known = branches_.find(element); known != branches_.end()) return known->second;
        Branch branch{within(text("node \"{}\"", name_of(element)), [&] { return transform_of(steps_of(element)); }),
                      name_of(element).empty() ? 1uz : 0uz};
        for (const Element child : instancing_.children(element)) branch.nameless += branch_of(child).nameless;
        return branches_[element] = branch;
    }

    const Document& document_;
    std::map<std::string_view, Element> with_name_;
    std::map<Element, Branch> branches_;
    Instancing<Element> instancing_{[this](Element element) { return children_of(element); }};
};

// A library of geometry with no scene is shown as it is.
Hierarchy list_geometries(const Document& document, Model& model) {
    Hierarchy hierarchy;
    model.nodes.emplace_back(document.file().filename().string());
    for (const Element geometry : document.all("geometry")) {
        hierarchy.elements.push_back(geometry);
        hierarchy.copies[geometry] = {add_child(model, 0, attribute(geometry, "id"))};
    }
    return hierarchy;
}

}  // namespace

std::vector<Step> steps_of(Element node) {
    std::vector<Step> steps;
    for (const Element child : node.children()) {
        for (const auto& [kind, size] : step_sizes) {
            if (!is(child, kind) || !child.first_child()) continue;
            const std::vector<double>& numbers = steps.emplace_back(child, numbers_in(child)).numbers;
            if (numbers.size() < size) fail("<{}> has {} of its {} numbers", kind, numbers.size(), size);
        }
    }
    return steps;
}

Transform transform_of(std::span<const Step> steps) {
    DMat4 matrix(1.0);
    for (const Step& step : steps) matrix *= matrix_of(step);
    if (!std::isfinite(dot(matrix * DVec4(1.0), DVec4(1.0)))) fail("a transform has a number that is not finite");
    return Transform::from_matrix(matrix);
}

Hierarchy read_nodes(const Document& document, Model& model) {
    const std::string_view url = attribute(document.root().child("scene").child("instance_visual_scene"), "url");
    Element scene = document.find("visual_scene", url);
    if (!scene && !document.all("visual_scene").empty()) scene = document.all("visual_scene")[0];
    Hierarchy hierarchy = scene ? Unfolder(document).unfold(scene, model) : list_geometries(document, model);

    const Element asset = document.root().child("asset");
    const std::string up = lowercase(asset.child_value("up_axis"));
    const std::string_view meter = attribute(asset.child("unit"), "meter");
    LineReader unit(meter);
    const double metres = unit.advance() ? within("<unit>", [&] { return unit.number(); }) : 1.0;
    if (!(metres > 0.0 && std::isfinite(metres))) fail("its unit of {} metres is not a length", metres);
    model.states_axes = !up.empty();
    model.states_units = !meter.empty();
    model.nodes[0].transform = y_up_in_metres(up == "x_up" ? UpAxis::x : up == "z_up" ? UpAxis::z : UpAxis::y, metres);
    model.scenes.push_back({.nodes = {0}});
    return hierarchy;
}

std::uint32_t add_child(Model& model, std::uint32_t parent, std::string_view name) {
    Instancing<Element>::check_count(model.nodes.size() + 1);
    const auto index = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.emplace_back(std::string(name));
    model.nodes[parent].children.push_back(index);
    return index;
}

}  // namespace lambent::collada
