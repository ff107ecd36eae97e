using System; //? aim extras|!formula
using System; //? arrow flat !godot !unity_3d
using System.Collections.Generic; //? extras
using UnityEngine;
using Vector = UnityEngine.«flat !godot !unity_3d: Vector2»«!flat|godot|unity_3d: Vector3»; //? arrow

public «aim: static class Ballistics»«arrow: class Arrow»
{
    public struct Settings //? full|arrow
    {
        public $type $name;«help:  // $help» //* settings
    }

    /// <summary>For another weapon, change a copy: <c>var s = «aim: Ballistics»«arrow: Arrow».Scene; s.Gravity = 20f;</c></summary>
    public static readonly Settings Scene = new Settings //? full|arrow
    {
        $name = $value, //* settings
    };

    /// <summary>The scene's own launch, which is right for no other target.</summary>
    public static readonly «flat: Vector2»«!flat: Vector3» LaunchVelocity = $launch; //? launch_velocity

    public static $type $name = $value;«help:  // $help» //* settings //? aim !full
    static readonly «aim: Vector3»«arrow: Vector» Up = $up;
    const float ToRadians = $to_radians; //? angles

    public enum Outcome { Hit, TooFar, TooClose, Blocked } //? extras
    //: arrows //? arrow
    //: walk //? walk
    //: search //? search
    //: vacuum //? formula
    //: extras //? aim
    //: bounces //? bounces
}
