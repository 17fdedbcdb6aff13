// Every component, with its name in a scene file, in the order in which that lists them.
#pragma once

#include "scene/2d/component_list.h"
#include "scene/game/component_list.h"

#define LAMBENT_NAMED_COMPONENTS(EACH) \
    EACH(Transform, "transform")       \
    EACH(Visibility, "visibility")     \
    EACH(Camera, "camera")             \
    EACH(Annotation, "annotation")     \
    EACH(Light, "light")               \
    EACH(ModelInstance, "model")       \
    EACH(Prefab, "prefab")             \
    EACH(Animator, "animator")         \
    EACH(Shape, "shape")               \
    EACH(Mesh, "mesh")                 \
    EACH(Material, "material")         \
    EACH(Instances, "instances")       \
    EACH(Mirror, "mirror")             \
    EACH(ReflectionProbe, "probe")     \
    EACH(Decal, "decal")               \
    EACH(Emitter, "emitter")           \
    EACH(Cutter, "cutter")             \
    EACH(Receiver, "receiver")         \
    LAMBENT_2D_COMPONENTS(EACH)        \
    LAMBENT_GAME_COMPONENTS(EACH)

// A skin comes from a model or a program, and has no fields.
#define LAMBENT_COMPONENTS(EACH) LAMBENT_NAMED_COMPONENTS(EACH) EACH(Skin, "")
