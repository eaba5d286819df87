#pragma once

namespace std {

inline size_t __high_product(size_t a, size_t b) {
    size_t a_low = (unsigned)a, b_low = (unsigned)b, middle = (a >> 32) * b_low + (a_low * b_low >> 32);
    return (a >> 32) * (b >> 32) + (middle >> 32) + (((unsigned)middle + a_low * (b >> 32)) >> 32);
}

// An even choice from 0 to `most`, using the engine exactly as libstdc++ does.
template <class Engine> size_t __draw_up_to(Engine& engine, size_t most) {
    constexpr size_t least = Engine::min(), spread = Engine::max() - least;
    size_t choices = most + 1;
    if (most == spread) return engine() - least;
    while (most > spread) {
        size_t high = (spread + 1) * std::__draw_up_to(engine, most / (spread == ~0ul ? 1 : spread + 1));
        size_t drawn = high + (engine() - least);
        if (drawn <= most && drawn >= high) return drawn;
    }
    for (;;) {
        size_t drawn = engine() - least;
        // Lemire's method serves engines of exactly 32 or 64 bits.
        if constexpr (spread == ~0u) {
            if (unsigned(drawn * choices) >= unsigned(-choices) % choices) return drawn * choices >> 32;
        } else if constexpr (spread == ~0ul) {
            if (drawn * choices >= -choices % choices) return std::__high_product(drawn, choices);
        } else {
            if (drawn < spread / choices * choices) return drawn / (spread / choices);
        }
    }
}

}  // namespace std
