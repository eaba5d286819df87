#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

template <class Engine, class Distribution> void draw(Engine& engine, Distribution distribution, int digits) {
    for (int i = 0; i < 3; i++) printf(" %.*g", digits, (double)distribution(engine));
    printf("\n");
}

template <class Engine> void exercise(Engine engine) {
    engine.discard(700);
    printf("%lu\n", (unsigned long)engine());
    draw(engine, std::uniform_int_distribution<int>(-5, 100), 17);
    draw(engine, std::uniform_int_distribution<unsigned>(), 17);
    draw(engine, std::uniform_int_distribution<long>(0, 1l << 45), 17);
    draw(engine, std::uniform_int_distribution<unsigned long>(), 17);
    draw(engine, std::uniform_real_distribution<float>(-1, 3), 9);
    draw(engine, std::uniform_real_distribution<double>(), 17);
    draw(engine, std::bernoulli_distribution(0.4), 1);
    // Fewer digits, since the last bit of a logarithm differs between libraries.
    draw(engine, std::normal_distribution<float>(2, 3), 5);
    draw(engine, std::normal_distribution<>(), 13);
    draw(engine, std::exponential_distribution<>(2), 13);
    draw(engine, std::lognormal_distribution<>(1, 0.5), 13);
    for (int count : {7, 10}) {
        int cards[10];
        std::iota(cards, cards + count, 0);
        std::shuffle(cards, cards + count, engine);
        for (int i = 0; i < count; i++) printf("%d", cards[i]);
        printf("\n");
    }
}

int main() {
    exercise(std::mt19937(42));
    exercise(std::mt19937_64());
    exercise(std::default_random_engine(7));
    std::random_device device;
    printf("%d\n", device() != device());
}
