use crate::cases::{self, Case, Kind};
use crate::workshop::Workshop;
use crate::{export, judge};

const DRIVER: &str = r#"
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEngine;

static class Driver {
    static readonly List<Action<float[]>> Calls = new List<Action<float[]>>();
    static readonly List<Action> Examples = new List<Action>();
    static Vector2 V2(float[] n, int at) => new Vector2(n[at], n[at + 1]);
    static Vector3 V3(float[] n, int at) => new Vector3(n[at], n[at + 1], n[at + 2]);
    static void Put(float number) => Console.Write(" " + ((double)number).ToString("R"));
    static void Put(Vector2 v) { Put(v.x); Put(v.y); }
    static void Put(Vector3 v) { Put(v.x); Put(v.y); Put(v.z); }

    static void Main() {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        CASES
        foreach (var line in System.IO.File.ReadLines("input.txt")) {
            var numbers = line.Split(' ').Select(float.Parse).ToArray();
            Console.Write("=");
            Calls[(int)numbers[0]](numbers.Skip(1).ToArray());
            Console.WriteLine();
        }
        foreach (var example in Examples) {
            Console.WriteLine("example");
            example();
        }
    }
}
"#;

/// The stand-in is written once for both sizes of vector.
fn unity_stand_in() -> String {
    let vector = |axes: &[&str]| {
        let each = |pattern: &str, joint: &str| {
            axes.iter().map(|axis| pattern.replace('#', axis)).collect::<Vec<_>>().join(joint)
        };
        format!(
            "public struct V {{
                public float {fields};
                public V({parameters}) {{ {assignments} }}
                public static V zero => new V();
                public float this[int axis] => new[] {{ {fields} }}[axis];
                public float magnitude => Mathf.Sqrt(Dot(this, this));
                public static float Dot(V a, V b) => {dot};
                public static V MoveTowards(V a, V b, float most) =>
                    (b - a).magnitude <= most ? b : a + (b - a) / (b - a).magnitude * most;
                public static V operator +(V a, V b) => new V({sum});
                public static V operator -(V a, V b) => new V({difference});
                public static V operator *(V a, float k) => new V({product});
                public static V operator *(float k, V a) => a * k;
                public static V operator /(V a, float k) => new V({quotient});
                public static bool operator ==(V a, V b) => Dot(a - b, a - b) < 1e-10f;
                public static bool operator !=(V a, V b) => !(a == b);
                public override string ToString() => \"(\" + string.Join(\", \", {fields}) + \")\";
            }}\n",
            fields = each("#", ", "),
            parameters = each("float #", ", "),
            assignments = each("this.# = #;", " "),
            dot = each("a.# * b.#", " + "),
            sum = each("a.# + b.#", ", "),
            difference = each("a.# - b.#", ", "),
            product = each("a.# * k", ", "),
            quotient = each("a.# / k", ", "),
        )
        .replace('V', &format!("Vector{}", axes.len()))
    };
    format!(
        "#pragma warning disable 660, 661
        using System;
        namespace UnityEngine {{
            {}{}
            public static class Debug {{ public static void Log(object text) => Console.WriteLine(text); }}
            public static class Mathf {{
                public const float Deg2Rad = (float)(Math.PI / 180);
                public static float Abs(float x) => Math.Abs(x);
                public static float Sqrt(float x) => (float)Math.Sqrt(x);
                public static float Tan(float x) => (float)Math.Tan(x);
                public static float Min(float a, float b) => a < b ? a : b;
                public static float Max(float a, float b) => a > b ? a : b;
            }}
        }}",
        vector(&["x", "y"]),
        vector(&["x", "y", "z"]),
    )
}

fn call(index: usize, case: &Case) -> String {
    let axes = case.axes();
    let vector = |at: usize| format!("V{axes}(n, {at})");
    let (start, target) = (vector(0), vector(3));
    let code = format!("Case{index}.{}", if case.kind == Kind::Arrow { "Arrow" } else { "Ballistics" });
    let body = match case.kind {
        Kind::Baked => {
            return format!("Calls.Add(n => Put({code}.LaunchVelocity)); Examples.Add(() => {{}});\n");
        }
        Kind::Arrow => format!(
            "var arrow = new {code}({start}, {target});
            for (int at = 6; at < n.Length; at += 4) {{
                bool hit = arrow.Update(n[at], V{axes}(n, at + 1));
                Put(arrow.Position);
                if (hit) break;
            }}"
        ),
        Kind::Aim | Kind::Lead => {
            let flown = format!("Put({code}.PositionAt({start}, v, t));");
            format!(
                "if ({code}.TryAim({}, out Vector{axes} v, out float t)) {{ Put(v); Put(t); {} }}",
                case.arguments(vector),
                if case.kind == Kind::Lead { &flown } else { "" },
            )
        }
    };
    format!("Calls.Add(n => {{ {body} }}); Examples.Add({code}.Example);\n")
}

#[test]
#[ignore = "needs mcs and mono (Debian: mono-mcs)"]
fn csharp_agrees_with_the_app() {
    let (cases, workshop) = (cases::all(), Workshop::new("csharp"));
    let mut calls = String::new();
    for (index, case) in cases.iter().enumerate() {
        let code = export(&case.scene, "csharp").text;
        workshop.write(&format!("Case{index}.cs"), &format!("namespace Case{index} {{\n{code}}}\n"));
        calls += &call(index, case);
    }
    workshop.write("UnityEngine.cs", &unity_stand_in());
    workshop.write("Driver.cs", &DRIVER.replace("CASES", &calls));
    workshop.write("input.txt", &judge::input(&cases));
    workshop.run("mcs", &["-warnaserror", "-codepage:utf8", "-out:driver.exe", "-recurse:*.cs"]);
    // Unity's players keep floats in 32 bits; Mono may widen them unless told.
    judge::check("C#", &cases, &workshop.run("mono", &["-O=float32", "driver.exe"]));
}
