#pragma once
#include <array>
#include <cmath>
#include <cstdio> //? full
#include <optional> //? aim
#include <type_traits>
#include <vector> //? bounces
// Pass your own vectors, in any mix: Unreal's FVector«flat:  or FVector2D», or any with x, y and «flat: perhaps »z.
namespace ballistics {

struct Vec { double x = 0.0, y = 0.0, z = 0.0; };
constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec operator/(Vec a, double k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
// The parts of your vector.«flat:  Called with 0, which is an int, it finds three if it can.»
template <class V> auto parts(V& v«flat: , int») -> decltype(std::array{&v.x, &v.y, &v.z}) { return {&v.x, &v.y, &v.z}; }
template <class V> auto parts(V& v«flat: , int») -> decltype(std::array{&v.X, &v.Y, &v.Z}) { return {&v.X, &v.Y, &v.Z}; }
template <class V> auto parts(V& v, long) -> decltype(std::array{&v.x, &v.y}) { return {&v.x, &v.y}; } //? flat
template <class V> auto parts(V& v, long) -> decltype(std::array{&v.X, &v.Y}) { return {&v.X, &v.Y}; } //? flat
template <class V> Vec to_vec(const V& v) { //? flat
    const auto part = parts(v, 0);
    return {*part[0], *part[1], part.size() > 2 ? *part.back() : 0.0};
}
template <class V> Vec to_vec(const V& v) { return {*parts(v)[0], *parts(v)[1], *parts(v)[2]}; } //? !flat
template <class V> V from_vec(Vec v) {
    V out{};
    const auto set = [](auto* part, double value) { *part = static_cast<std::decay_t<decltype(*part)>>(value); };
    set(parts(out«flat: , 0»).back(), v.z);«flat:  // with only two parts, y overwrites this»
    set(parts(out«flat: , 0»)[1], v.y);
    set(parts(out«flat: , 0»)[0], v.x);
    return out;
}
/// An answer has the first vector's type, unless that is a plain Vec or is derived from the second's. //? full|arrow
template <class V, class T> using Own = std::conditional_t<std::is_same_v<V, Vec> || std::is_base_of_v<T, V>, T, V>; //? full|arrow
inline constexpr Vec up = $up;
inline constexpr double to_radians = $to_radians; //? angles
struct «arrow: Arrow»Settings { // the defaults are the scene's: for another «aim: weapon»«arrow: arrow», change some
    $type $name = $value;«help:  // $help» //* settings
};
template <class V> struct Shot { V velocity; double time; }; //? aim
enum class Why { none, too_far, too_close, blocked }; //? extras
//: checks //? aim
//: vacuum //? formula
//: walk //? walk
//: search //? search
//: extras //? extras
//: bounces //? bounces
//: arrows //? arrow
$close ballistics
