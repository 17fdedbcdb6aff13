layout(set = 0, binding = 3) readonly buffer MotionBlock {
    Motion motions[];
};
