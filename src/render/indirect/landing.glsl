// Lights the surface that a gathering ray has reached.

// Of a surface that is lit, less its own glow. One ray goes to one of the suns and lamps, and where no surfel knows
// how much of the sky is hidden, another finds out.
vec3 light_reflected_by(RaySurface at, Scatterer m) {
    at.s.emissive = vec3(0.0);
    is_covered = false;
    const vec3 around = shade(at.hit, at.s);
    const vec2 choices = draw(for_source);
    const vec2 u = draw(for_light);
    Reservoir reservoir = Reservoir(Offer(vec3(0.0), 0.0, vec3(0.0), 0, false), 0.0, choices.x);
    m.b.transmitted = vec3(0.0);
    for (uint i = 0; i < disc_count(); ++i) {
        const Disc disc = disc_at(i, at.hit.position, choices.y);
        const Arrival drawn = sample_source(disc, u);
        const uint kinds = disc.casts_shadows && !has(at.hit.flags, instance_unshadowed) ? every_caster : 0;
        consider(reservoir, Offer(drawn.direction, drawn.distance,
                                  drawn.light * response_at(at.hit, m, drawn.direction), kinds, true));
    }
    reservoir.offer.light *= reservoir.total / max(worth_of(reservoir.offer.light), 1e-30);

    const bool is_shiny = worth_of(reflector.light) > worth_of(diffuser.light);
    const vec3 scattered =
        is_shiny ? reflect(-at.hit.to_eye, facet_about(frame_about(reflector.normal),
                                                       vec2(lobe_alpha(reflector.roughness)), at.hit.to_eye, u))
                 : frame_about(at.hit.face_normal) * sample_cosine(u);
    vec3 light = is_covered ? around : vec3(0.0);
    // Photons have brought the light that glass bends, if the screen shows this point.
    const bool has_photons = has(sources, source_caustics_at_hits) && shows(caustics, traced_lights.shape, at.hit);
    if (has_photons) light += m.b.diffuse / pi * caustic_illuminance(at.hit);
    for (uint i = 0; i < (is_covered ? 1 : 2); ++i) {
        const Offer offer = i == 0 ? reservoir.offer : Offer(scattered, endless, around, every_kind, true);
        if (offer.light != vec3(0.0))
            light += offer.light * trace_transmittance(leave(at, offer.direction), offer.distance, offer.kinds,
                                                       has_photons && i == 0 ? layer_caustic : 0u);
    }
    return light;
}
