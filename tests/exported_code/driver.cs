// Answers the judge's trials and the probes. The calls of each case are in Cases.cs.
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

    // The cast of a bounce probe, against the plane `normal · x = offset`, from the heights of a line's two ends.
    static bool Crosses(float before, float after, out float fraction)
    {
        fraction = Math.Max(before, 0f) / (before - after);
        return after < Math.Min(before, 0f);
    }

    static float Height2(Vector2 point, float[] n) => point[0] * n[17] + point[1] * n[18] - n[20];
    static float Height3(Vector3 point, float[] n) => point[0] * n[17] + point[1] * n[18] + point[2] * n[19] - n[20];

    // Prints the bytes that a call allocates and the microseconds of processor time that it takes.
    static void Measure(Action call)
    {
        call();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 20; i++) call();
        Put((GC.GetAllocatedBytesForCurrentThread() - before) / 20.0);
        double started = ProcessorSeconds();
        int calls = 0;
        for (int batch = 1; ProcessorSeconds() < started + 0.2; calls += batch, batch *= 2)
            for (int i = 0; i < batch; i++) call();
        Put((ProcessorSeconds() - started) * 1e6 / calls);
    }

    static double ProcessorSeconds() => System.Diagnostics.Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds;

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
