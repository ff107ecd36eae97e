// What the C++ tests put before the exported headers.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

// Unreal and Windows define these, so any use of the names must fail.
#pragma GCC poison check verify ensure PI TEXT min max near far small

// Like Unreal's, it is no aggregate and starts with no value.
struct FVector {
    double X, Y, Z;
    FVector() {}
    FVector(double x, double y, double z) : X(x), Y(y), Z(z) {}
};
struct Plain2 { double x, y; };
struct Plain3 { double x, y, z; };
struct Float3 { float x, y, z; };

using Numbers = std::vector<double>;

inline void load(FVector& v, const double* n) { v = {n[0], n[1], n[2]}; }
inline void load(Plain2& v, const double* n) { v = {n[0], n[1]}; }
inline void load(Plain3& v, const double* n) { v = {n[0], n[1], n[2]}; }

template <class V> V at(const Numbers& n, std::size_t index) {
    V v;
    load(v, &n[index]);
    return v;
}

inline void put(double number) { std::printf(" %.17g", number); }

template <class V> void put(V v, int axes) {
    put(v.x);
    put(v.y);
    if (axes == 3) put(v.z);
}

struct Case {
    void (*answer)(const Numbers&);
    void (*example)();
};

inline void run(const std::vector<Case>& cases) {
    std::ifstream input("input.txt");
    for (std::string line; std::getline(input, line);) {
        std::istringstream words(line);
        std::size_t index = 0;
        words >> index;
        Numbers numbers;
        for (double number; words >> number;) numbers.push_back(number);
        std::printf("=");
        cases[index].answer(numbers);
        std::puts("");
    }
    for (const Case& it : cases) {
        std::puts("example");
        it.example();
    }
}

// The best of several rounds, since other programs share the processor.
template <class F> void measure(const char* name, F aim) {
    volatile double distance = 30.0, time = 0.0;
    double best = HUGE_VAL;
    for (int round = 0; round < 20; ++round) {
        const auto began = std::chrono::steady_clock::now();
        for (int i = 0; i < 5; ++i) time = aim(FVector(0.0, 0.0, 0.0), FVector(distance, 0.0, 0.0))->time;
        best = std::fmin(best, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count() / 5);
    }
    std::printf("%9.2f us, %.2f s in flight: %s\n", best, time, name);
}
