using System;
using static Waywright.Native;

namespace Waywright
{
    public enum PropertyType
    {
        Bool = WW_PROPERTY_BOOL, Int = WW_PROPERTY_INT, Float = WW_PROPERTY_FLOAT, String = WW_PROPERTY_STRING, Json = WW_PROPERTY_JSON,
    }

    public struct Property
    {
        public string Name;
        public PropertyType Type;
        /// <summary>A string's value, or the JSON of a list or an object.</summary>
        public string Text;
        /// <summary>An int's value, or 0 or 1 for a bool.</summary>
        public long Integer;
        /// <summary>The value of a float, an int or a bool.</summary>
        public double Number;

        internal unsafe Property(ww_property c)
        {
            Name = Waywright.Text.Read(c.name);
            Type = (PropertyType)c.type;
            Text = Waywright.Text.Read(c.text);
            Integer = c.integer;
            Number = c.number;
        }
    }

    /// <summary>Something's tags and properties. It goes stale when its world changes.</summary>
    public unsafe struct GameData
    {
        readonly Loan loan;

        internal GameData(Lender lender, ww_data* data) { loan = new Loan(lender, data); }

        ww_data* C => (ww_data*)loan.Pointer;

        public int TagCount => (int)ww_data_tag_count(C);
        public int PropertyCount => (int)ww_data_property_count(C);
        public string GetTag(int index) => Text.Read(ww_data_tag(C, Call.Size(index)));
        public bool HasTag(string tag) => ww_data_has_tag(C, Call.Begin().Of(tag)) != 0;

        public Property GetProperty(int index)
        {
            ww_property c;
            Call.Check(ww_data_property(C, Call.Size(index), &c));
            return new Property(c);
        }

        public Property? Find(string name)
        {
            ww_property c;
            return ww_data_find(C, Call.Begin().Of(name), &c) != 0 ? new Property(c) : (Property?)null;
        }
    }

    public struct Marker
    {
        public string Id, Name;
        public Place Place;
        /// <summary>The corners of its area, as offsets from its place. It is empty for a point.</summary>
        public Vec2[] Area;
        public GameData Data;
    }

    public sealed unsafe partial class World
    {
        public int MarkerCount => (int)ww_world_marker_count(C);

        public Marker GetMarker(int index)
        {
            ww_marker c;
            Call.Check(ww_world_marker(C, Call.Size(index), 0, &c));
            return new Marker
            {
                Id = Text.Read(c.id), Name = Text.Read(c.name), Place = new Place(c.place),
                Area = Call.Copy(c.area, c.area_count), Data = new GameData(data, c.data),
            };
        }

        /// <summary>Fills the array with the markers of this name and tag. Returns how many there are.</summary>
        public int FindMarkers(int[] indices, string name = null, string tag = null)
        {
            var call = Call.Begin();
            var found = (UIntPtr*)call.Allocate(indices?.Length ?? 0, sizeof(UIntPtr));
            return CopyIndices(ww_world_find_markers(C, call.Of(name), call.Of(tag), found, Call.LengthOf(indices)), found, indices);
        }

        /// <summary>Fills the array with the markers whose areas contain a place. Returns how many there are.</summary>
        public int MarkersAt(int[] indices, Place place, double time = 0)
        {
            var call = Call.Begin();
            var found = (UIntPtr*)call.Allocate(indices?.Length ?? 0, sizeof(UIntPtr));
            return CopyIndices(ww_world_markers_at(C, call.Of(place), time, found, Call.LengthOf(indices)), found, indices);
        }

        public bool IsInMarker(int index, Place place, double time = 0) =>
            Call.Answer(ww_world_in_marker(C, Call.Size(index), Call.Begin().Of(place), time));

        /// <summary>Gets the data of anything with an id but a terrain or a shape. A null id means the map.</summary>
        public GameData DataOf(string id = null) => new GameData(data, ww_world_data(C, Call.Begin().Of(id)));
        public GameData DataOfTerrain(string id) => new GameData(data, ww_world_terrain_data(C, Call.Begin().Of(id)));

        public GameData DataOfShape(string id, string surface = null)
        {
            var call = Call.Begin();
            return new GameData(data, ww_world_shape_data(C, call.Of(surface), call.Of(id)));
        }

        static int CopyIndices(UIntPtr outcome, UIntPtr* found, int[] indices)
        {
            int count = Call.Count(outcome);
            for (int index = 0; index < count && index < indices?.Length; ++index)
                indices[index] = (int)found[index];
            return count;
        }
    }
}
