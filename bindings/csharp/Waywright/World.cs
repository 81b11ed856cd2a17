using System;
using static Waywright.Native;

namespace Waywright
{
    public enum Axes
    {
        Map = WW_AXES_MAP,
        /// <summary>Godot 3D and glTF.</summary>
        YUp = WW_AXES_Y_UP,
        /// <summary>Unity 3D.</summary>
        YUpLeftHanded = WW_AXES_Y_UP_LEFT_HANDED,
        /// <summary>Pixels, with y down.</summary>
        Screen = WW_AXES_2D,
        /// <summary>Unity 2D.</summary>
        ScreenYUp = WW_AXES_2D_Y_UP,
    }

    /// <summary>
    /// A baked map. Any number of threads may query it while none changes it. Each <c>time</c> is in seconds, and
    /// decides where moving objects are.
    /// </summary>
    public sealed unsafe partial class World : NativeObject
    {
        readonly Lender data = new Lender();

        World(ww_world* world) : base(world) { }

        public static World Load(string file) => new World(ww_world_load(Call.Begin().Of(file)));

        public static World FromBytes(byte[] bytes)
        {
            fixed (byte* first = bytes)
                return new World(ww_world_from_bytes(first, Call.LengthOf(bytes)));
        }

        internal ww_world* C => (ww_world*)Pointer;

        internal ww_world* Changing()
        {
            data.Recall();
            return C;
        }

        internal override void Free() => ww_world_free(Changing());

        /// <summary>Chooses the frame of every <see cref="Vec3"/>. A scale of 0 lands points where an export does.</summary>
        public void SetAxes(Axes axes, double scale = 0) => Call.Check(ww_world_set_axes(C, (int)axes, scale));

        /// <summary>The engine's units per map unit. Radii, speeds and distances are in map units.</summary>
        public double Scale => ww_world_scale(C);

        /// <summary>The place on the highest ground at or below a point, or else at ground level.</summary>
        public Place PlaceAt(Vec3 point, double time = 0)
        {
            ww_place place;
            Call.Check(ww_world_to_place(C, point, time, &place));
            return new Place(place);
        }

        /// <summary>The point on the ground at a place.</summary>
        public Vec3 PointAt(Place place, double time = 0)
        {
            Vec3 point;
            Call.Check(ww_world_from_place(C, Call.Begin().Of(place), time, &point));
            return point;
        }

        /// <summary>Finds the surface that a place is on. Returns false if it is off the map.</summary>
        public bool TryLocate(Place place, out Place onSurface, double time = 0)
        {
            ww_place local;
            bool isOnMap = ww_world_locate(C, Call.Begin().Of(place), time, &local, null) != 0;
            onSurface = isOnMap ? new Place(local) : default(Place);
            return isOnMap;
        }

        public Vec3 DirectionToEngine(Vec2 direction)
        {
            Vec3 result;
            Call.Check(ww_world_direction_to_engine(C, direction, &result));
            return result;
        }

        public Vec2 DirectionToMap(Vec3 direction)
        {
            Vec2 result;
            Call.Check(ww_world_direction_to_map(C, direction, &result));
            return result;
        }

        /// <summary>A map point p is at origin + scale * p in the file that the map was imported from.</summary>
        public void GetSourceFrame(out Vec3 origin, out Vec3 scale)
        {
            ww_frame frame;
            Call.Check(ww_world_frame(C, &frame));
            origin = new Vec3(frame.origin_0, frame.origin_1, frame.origin_2);
            scale = new Vec3(frame.scale_0, frame.scale_1, frame.scale_2);
        }

        /// <summary>Converts world coordinates to pixels on the source's art.</summary>
        public Vec2 ToScreen(Vec2 point)
        {
            Call.Check(ww_world_to_screen(C, point, &point));
            return point;
        }

        public Vec2 FromScreen(Vec2 pixels)
        {
            Call.Check(ww_world_from_screen(C, pixels, &pixels));
            return pixels;
        }

        /// <summary>Saves the edits and, if one is given, a running crowd. The bytes load on every platform.</summary>
        public byte[] Save(Crowd crowd = null)
        {
            var save = (ww_save*)Call.Check(ww_save_new(C, crowd == null ? null : crowd.C));
            try
            {
                var bytes = new byte[(int)ww_save_size(save)];
                System.Runtime.InteropServices.Marshal.Copy((IntPtr)ww_save_bytes(save), bytes, 0, bytes.Length);
                return bytes;
            }
            finally
            {
                ww_save_free(save);
            }
        }

        /// <summary>Replaces the edits, and the crowd if one is given, with the saved ones.</summary>
        public void Restore(byte[] save, Crowd crowd = null)
        {
            fixed (byte* first = save)
                Call.Check(ww_save_load(first, Call.LengthOf(save), Changing(), crowd == null ? null : crowd.C));
        }
    }
}
