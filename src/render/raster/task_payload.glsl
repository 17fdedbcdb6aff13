#ifndef LAMBENT_RASTER_TASK_PAYLOAD_GLSL
#define LAMBENT_RASTER_TASK_PAYLOAD_GLSL

#extension GL_EXT_mesh_shader : require

struct TaskPayload {
    uint slot;
    uint first_word;  // of the level's meshlets
    uint first_meshlet;
    uint mask;  // a bit for each meshlet from the first that is drawn
};

taskPayloadSharedEXT TaskPayload payload;

#endif
