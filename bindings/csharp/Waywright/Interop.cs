using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Waywright.Native;

namespace Waywright
{
    /// <summary>A call was refused, and changed nothing. The message says why.</summary>
    public sealed class WaywrightException : Exception
    {
        public WaywrightException(string message) : base(message) { }
    }

    /// <summary>Owns native memory, which only <see cref="Dispose"/> frees.</summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        void* pointer;

        internal NativeObject(void* pointer) { this.pointer = Call.Check(pointer); }

        internal void* Pointer => pointer != null ? pointer : throw new ObjectDisposedException(GetType().Name);
        internal abstract void Free();

        public void Dispose()
        {
            if (pointer != null)
                Free();
            pointer = null;
        }
    }

    /// <summary>Lends out results that stay in native memory, and ends the loans when that changes.</summary>
    sealed class Lender
    {
        internal long Generation;

        internal void Recall() => ++Generation;
    }

    unsafe struct Loan
    {
        readonly Lender lender;
        readonly long generation;
        readonly void* pointer;

        internal Loan(Lender lender, void* pointer)
        {
            this.lender = lender;
            generation = lender.Generation;
            this.pointer = Call.Check(pointer);
        }

        internal void* Pointer => lender != null && lender.Generation == generation
            ? pointer
            : throw new InvalidOperationException("this result is stale: its owner has changed or been disposed");
    }

    /// <summary>Holds one call's arguments in native memory. Each thread reuses its own, so calls make no garbage.</summary>
    sealed unsafe class Call
    {
        [ThreadStatic] static Call own;

        readonly List<IntPtr> blocks = new List<IntPtr>();
        int size, used;

        ~Call() { blocks.ForEach(Marshal.FreeHGlobal); }

        /// <summary>Drops the last call's arguments and its error.</summary>
        internal static Call Begin()
        {
            ww_clear_error();
            own = own ?? new Call();
            own.used = 0;
            return own;
        }

        internal static WaywrightException Failure() => new WaywrightException(Text.Decode(ww_last_error()));
        internal static void Check(int outcome) { if (outcome == 0) throw Failure(); }
        internal static ulong Check(ulong outcome) => outcome != 0 ? outcome : throw Failure();
        internal static void* Check(void* outcome) => outcome != null ? outcome : throw Failure();
        /// <summary>For a call whose 0 is also an answer. It must follow <see cref="Begin"/>.</summary>
        internal static int Count(UIntPtr count) => *ww_last_error() == 0 ? (int)count : throw Failure();
        internal static bool Answer(int answer) => *ww_last_error() == 0 ? answer != 0 : throw Failure();

        /// <summary>Tells a search that found nothing, which the library reports as a failure, from a mistake.</summary>
        internal static bool Found(int outcome)
        {
            if (outcome == 0 && !Text.Read(ww_last_error()).StartsWith("the traveller ", StringComparison.Ordinal))
                throw Failure();
            return outcome != 0;
        }

        internal static UIntPtr Size(int count) =>
            count >= 0 ? (UIntPtr)count : throw new ArgumentOutOfRangeException(null, "an index must not be negative");
        internal static UIntPtr LengthOf(Array array) => (UIntPtr)(array?.Length ?? 0);
        internal static int Flag(bool value) => value ? 1 : 0;

        internal void* Allocate(int count, int bytesEach)
        {
            int bytes = checked(count * bytesEach + 8) & ~7;
            if (bytes > size - used)
            {
                // Earlier arguments still point into the old block.
                int larger = checked(Math.Max(bytes, 512) + 2 * size);
                blocks.Add(Marshal.AllocHGlobal(larger));
                size = larger;
                used = 0;
            }
            used += bytes;
            return (byte*)blocks[blocks.Count - 1] + used - bytes;
        }

        internal byte* Of(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("a string must not contain the null character");
            int length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Allocate(length + 1, 1);
            fixed (char* chars = text)
                bytes[Encoding.UTF8.GetBytes(chars, text.Length, bytes, length)] = 0;
            return bytes;
        }

        internal byte** Of(string[] texts)
        {
            var list = (byte**)Allocate(texts?.Length ?? 0, sizeof(byte*));
            for (int index = 0; index < texts?.Length; ++index)
                list[index] = Of(texts[index]);
            return list;
        }

        internal ww_place ValueOf(Place place) =>
            new ww_place { surface = Of(place.Surface), at = place.At, z = place.Z ?? 0, has_z = Flag(place.Z.HasValue) };

        internal ww_place* Of(Place? place)
        {
            if (!place.HasValue)
                return null;
            var copy = (ww_place*)Allocate(1, sizeof(ww_place));
            *copy = ValueOf(place.Value);
            return copy;
        }

        internal ww_traveller* Of(Traveller who)
        {
            var copy = (ww_traveller*)Allocate(1, sizeof(ww_traveller));
            *copy = new ww_traveller { agent = Of(who.Agent), radius = who.Radius ?? 0, has_radius = Flag(who.Radius.HasValue) };
            return copy;
        }

        internal static Vec2[] Copy(Vec2* points, UIntPtr count)
        {
            var copy = new Vec2[(int)count];
            for (int index = 0; index < copy.Length; ++index)
                copy[index] = points[index];
            return copy;
        }

        internal static double[] Copy(double* numbers, UIntPtr count)
        {
            var copy = new double[(int)count];
            if (copy.Length > 0)
                Marshal.Copy((IntPtr)numbers, copy, 0, copy.Length);
            return copy;
        }
    }

    /// <summary>Turns the library's UTF-8 into strings.</summary>
    static unsafe class Text
    {
        const int MaxKept = 8192;

        [ThreadStatic] static Dictionary<long, KeyValuePair<byte[], string>> kept;

        internal static string Decode(byte* text) => Encoding.UTF8.GetString((byte*)Call.Check(text), LengthOf(text));

        /// <summary>Gives the same string again for the same bytes, so reading ids makes no garbage.</summary>
        internal static string Read(byte* text)
        {
            int length = LengthOf((byte*)Call.Check(text));
            long hash = length;
            for (int index = 0; index < length; ++index)
                hash = unchecked((hash ^ text[index]) * 0x100000001b3);
            kept = kept ?? new Dictionary<long, KeyValuePair<byte[], string>>();
            if (kept.TryGetValue(hash, out var entry) && Matches(entry.Key, text, length))
                return entry.Value;
            if (kept.Count == MaxKept)
                kept.Clear();
            var bytes = new byte[length];
            Marshal.Copy((IntPtr)text, bytes, 0, length);
            return (kept[hash] = new KeyValuePair<byte[], string>(bytes, Encoding.UTF8.GetString(bytes))).Value;
        }

        static int LengthOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                ++length;
            return length;
        }

        static bool Matches(byte[] bytes, byte* text, int length)
        {
            int same = 0;
            while (same < length && same < bytes.Length && bytes[same] == text[same])
                ++same;
            return same == length && same == bytes.Length;
        }
    }
}
