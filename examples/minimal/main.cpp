// Renders a model to a picture, framed and lit by default.
#include <lambent/lambent.h>

#include <cstdio>

int main(int count, char** words) {
    if (count != 3) {
        std::fputs("usage: minimal MODEL OUT.png\n", stderr);
        return 2;
    }
    try {
        lambent::Scene scene = lambent::load_scene(words[1]);
        lambent::Renderer renderer;
        const lambent::Frame frame = renderer.render(scene, {.size = {1280, 720}});
        lambent::save_image(frame.image, words[2]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
