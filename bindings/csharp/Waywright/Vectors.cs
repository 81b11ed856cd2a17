using System.Runtime.InteropServices;
using static Waywright.Native;

namespace Waywright
{
    /// <summary>A point or a direction in the map's coordinates, with y down the map.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public double X, Y;

        public Vec2(double x, double y) { X = x; Y = y; }
        public override string ToString() => $"({X}, {Y})";
    }

    /// <summary>A point or a direction in the engine's frame. See <see cref="World.SetAxes"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => $"({X}, {Y}, {Z})";

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    /// <summary>A position on a named surface, or else in the map's world coordinates.</summary>
    public struct Place
    {
        public string Surface;
        public Vec2 At;
        /// <summary>With no surface, this picks the highest one at or below a height.</summary>
        public double? Z;

        public Place(double x, double y) : this(null, new Vec2(x, y)) { }
        public Place(string surface, Vec2 at, double? z = null) { Surface = surface; At = at; Z = z; }

        internal unsafe Place(ww_place c) : this(Text.Read(c.surface), c.at, c.has_z != 0 ? c.z : (double?)null) { }
    }
}
