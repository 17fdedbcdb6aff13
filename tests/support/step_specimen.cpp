#include "support/step_specimen.h"

#include <format>

#include "support/gltf_builder.h"

namespace lambent::test {

std::string step_cylinder(double radius, double height, std::string_view prefix) {
    std::string file = compose(R"(ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
#1=APPLICATION_CONTEXT('');
#2=PRODUCT('pin','pin','',(#3));
#3=PRODUCT_CONTEXT('',#1,'mechanical');
#4=PRODUCT_DEFINITION_FORMATION('','',#2);
#5=PRODUCT_DEFINITION('design','',#4,#6);
#6=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
#7=PRODUCT_DEFINITION_SHAPE('','',#5);
#8=SHAPE_DEFINITION_REPRESENTATION(#7,#9);
#9=ADVANCED_BREP_SHAPE_REPRESENTATION('',(#20),#10);
#10=(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT((#11,#12)) REPRESENTATION_CONTEXT('',''));
#11=(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT($,.METRE.));
#12=(NAMED_UNIT(*) PLANE_ANGLE_UNIT() SI_UNIT($,.RADIAN.));
#13=DIRECTION('',(0.,0.,1.));
#14=DIRECTION('',(1.,0.,0.));
#20=MANIFOLD_SOLID_BREP('',#21);
#21=CLOSED_SHELL('',(#22,#110,#210));
#22=ADVANCED_FACE('',(#111,#211),#23,.T.);
#23=CYLINDRICAL_SURFACE('',#101,$);
#30=MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(#31),#10);
#31=STYLED_ITEM('',(#32),#20);
#32=PRESENTATION_STYLE_ASSIGNMENT((#33));
#33=SURFACE_STYLE_USAGE(.BOTH.,#34);
#34=SURFACE_SIDE_STYLE('',(#35));
#35=SURFACE_STYLE_FILL_AREA(#36);
#36=FILL_AREA_STYLE('',(#37));
#37=FILL_AREA_STYLE_COLOUR('',#38);
#38=COLOUR_RGB('',1.,0.5,0.);
)",
                               prefix, "$", std::format("{:f}", radius));
    for (const int end : {1, 2}) {
        file += std::format(R"(#{0}00=CARTESIAN_POINT('',(0.,0.,{2:f}));
#{0}01=AXIS2_PLACEMENT_3D('',#{0}00,#13,#14);
#{0}02=CIRCLE('',#{0}01,{1:f});
#{0}03=CARTESIAN_POINT('',({1:f},0.,{2:f}));
#{0}04=VERTEX_POINT('',#{0}03);
#{0}05=EDGE_CURVE('',#{0}04,#{0}04,#{0}02,.T.);
#{0}06=ORIENTED_EDGE('',*,*,#{0}05,.T.);
#{0}07=EDGE_LOOP('',(#{0}06));
#{0}08=FACE_OUTER_BOUND('',#{0}07,{3});
#{0}09=PLANE('',#{0}01);
#{0}10=ADVANCED_FACE('',(#{0}08),#{0}09,{3});
#{0}11=FACE_BOUND('',#{0}07,{4});
)",
                            end, radius, end == 1 ? 0.0 : height, end == 1 ? ".F." : ".T.", end == 1 ? ".T." : ".F.");
    }
    return file + "ENDSEC;\nEND-ISO-10303-21;\n";
}

}  // namespace lambent::test
