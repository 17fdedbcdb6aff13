#include "support/collada_specimen.h"

#include "support/gltf_builder.h"

namespace lambent::test {

std::string collada_source(std::string_view id, int stride, std::string_view numbers) {
    return compose(R"(<source id="$"><float_array id="$-array">$</float_array>
        <technique_common><accessor source="#$-array" stride="$"/></technique_common></source>)",
                   id, id, numbers, id, stride);
}

std::string collada_names(std::string_view id, std::string_view names) {
    return compose(R"(<source id="$"><Name_array>$</Name_array></source>)", id, names);
}

std::string collada_geometry(std::string_view id, std::string_view positions, std::string_view primitives) {
    return compose(R"(<library_geometries><geometry id="$"><mesh>$
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>$</mesh></geometry></library_geometries>)",
                   id, collada_source("p", 3, positions), primitives);
}

std::string collada_animation(std::string_view target, std::string_view times, int stride, std::string_view values,
                              std::string_view interpolation, std::string_view more) {
    return compose(R"(<library_animations><animation id="move">$$$<sampler id="s">
        <input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#x"/>
        <input semantic="INTERPOLATION" source="#i"/>$</sampler><channel source="#s" target="$"/>
        </animation></library_animations>)",
                   collada_source("t", 1, times), collada_source("x", stride, values),
                   collada_names("i", interpolation), more, target);
}

std::string collada_file(std::string_view libraries, std::string_view nodes) {
    return compose(R"(<COLLADA version="1.4.1">$
        <library_visual_scenes><visual_scene id="all">$</visual_scene></library_visual_scenes></COLLADA>)",
                   libraries, nodes);
}

std::string rich_collada() {
    const std::string faces = collada_source("uv", 2, "0 0 1 1") + R"(
        <polygons material="m"><input semantic="VERTEX" source="#v"/><ph><p>0 1 2</p><h>3 4 5</h></ph></polygons>
        <polylist count="1"><input semantic="VERTEX" source="#v"/><input semantic="TEXCOORD" source="#uv" offset="1"/>
            <vcount>3</vcount><p>0 0 1 1 2 0</p></polylist>
        <tristrips><input semantic="VERTEX" source="#v"/><p>0 1 2 3</p></tristrips>)";
    const std::string libraries = compose(
        R"xml(<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>$$$$
        <library_images><image id="image"><data>424D</data></image></library_images>
        <library_effects><effect id="e"><profile_COMMON><technique><phong>
            <diffuse><texture texture="image" texcoord="uv"/></diffuse>
            <transparent opaque="RGB_ZERO"><color>.5 .5 .5 1</color></transparent>
        </phong></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
        <library_cameras><camera id="c"><optics><technique_common><perspective><xfov>40</xfov></perspective>
        </technique_common></optics></camera></library_cameras>
        <library_lights><light id="l"><technique_common><spot><color>1 1 1</color></spot></technique_common></light>
        </library_lights>
        <library_controllers><controller id="morph"><morph source="#g">$$<targets>
            <input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#shares"/>
        </targets></morph></controller><controller id="skin"><skin source="#morph">$$
            <joints><input semantic="JOINT" source="#j"/></joints><vertex_weights>
            <input semantic="JOINT" source="#j"/><input semantic="WEIGHT" source="#w" offset="1"/>
            <vcount>1 2</vcount><v>0 0 0 0 -1 0</v></vertex_weights></skin></controller></library_controllers>
        <library_animation_clips><animation_clip id="a" start=".5" end="1"><instance_animation url="#move"/>
        </animation_clip></library_animation_clips>)xml",
        collada_geometry("g", "0 0 0 9 0 0 0 9 0 1 1 0 1 2 0 2 1 0", faces),
        collada_geometry("h", "0 0 1 9 0 1 0 9 1 1 1 1 1 2 1 2 1 1", ""),
        collada_animation("bone/turn.ANGLE", "0 1", 1, "0 90", "BEZIER"),
        collada_animation("shares(0)", "0 1", 1, "0 1"), collada_names("targets", "h"),
        collada_source("shares", 1, "0.5"), collada_names("j", "joint"), collada_source("w", 1, "1"));
    return collada_file(libraries, R"(<node id="bone" sid="joint"><rotate sid="turn">0 0 1 0</rotate></node>
        <node id="body"><skew>45 0 1 0 1 0 0</skew><instance_controller url="#skin"><skeleton>#bone</skeleton>
        </instance_controller></node><node><lookat>1 2 3 0 0 0 0 1 0</lookat><instance_camera url="#c"/>
        <instance_light url="#l"/><instance_node url="#body"/></node>)");
}

}  // namespace lambent::test
