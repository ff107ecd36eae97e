// Answers the judge's trials. The calls of each case are in Cases.cs.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
#if GODOT
using Godot;
#else
using UnityEngine;
#endif

static partial class Driver
{
    static readonly List<Action<float[]>> Calls = new List<Action<float[]>>();
    static readonly List<Action> Examples = new List<Action>();

    static Vector2 V2(float[] n, int at) => new Vector2(n[at], n[at + 1]);
    static Vector3 V3(float[] n, int at) => new Vector3(n[at], n[at + 1], n[at + 2]);
    static void Put(double number) => Console.Write(" " + number.ToString("R"));
    static void Put2(Vector2 v) { Put(v[0]); Put(v[1]); }
    static void Put3(Vector3 v) { Put(v[0]); Put(v[1]); Put(v[2]); }

    // Prints the bytes that a call allocates and the microseconds that it takes.
    static void Measure(Action call)
    {
        const int rounds = 200;
        call();
        var watch = System.Diagnostics.Stopwatch.StartNew();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < rounds; i++) call();
        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        double seconds = watch.Elapsed.TotalSeconds;
        Put(bytes / (double)rounds);
        Put(seconds * 1e6 / rounds);
    }

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        AddCases();
        foreach (string line in System.IO.File.ReadLines("input.txt"))
        {
            float[] numbers = line.Split(' ').Select(float.Parse).ToArray();
            Console.Write("=");
            Calls[(int)numbers[0]](numbers.Skip(1).ToArray());
            Console.WriteLine();
        }
        foreach (Action example in Examples)
        {
            Console.WriteLine("example");
            example();
        }
    }
}
