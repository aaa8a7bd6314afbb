// Pushdown's runtime from C#. Compile it, with unsafe code allowed, beside the file of `pdac gen --lang csharp`.
// The calls are those of pda.h. Nothing here allocates in a tick, unless it throws.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Pda
{
    /// <summary>Fixed point with four decimals. A time is a number of ticks.</summary>
    public struct Number : IEquatable<Number>
    {
        public const long One = 10000;
        public readonly long Raw;
        public Number(long raw) { Raw = raw; }
        public static implicit operator Number(int whole) => new Number(whole * One);
        /// <summary>Floating point may differ between platforms, so keep it out of a game in lockstep.</summary>
        public static explicit operator Number(double value) => new Number(checked((long)Math.Round(value * One)));
        public static explicit operator double(Number value) => (double)value.Raw / One;
        public static bool operator ==(Number left, Number right) => left.Raw == right.Raw;
        public static bool operator !=(Number left, Number right) => left.Raw != right.Raw;
        public bool Equals(Number other) => Raw == other.Raw;
        public override bool Equals(object other) => other is Number number && Equals(number);
        public override int GetHashCode() => Raw.GetHashCode();
        public override string ToString() => ((decimal)Raw / One).ToString();
    }

    /// <summary>A handle. The default is no entity.</summary>
    public struct Entity : IEquatable<Entity>
    {
        public readonly long Raw;
        public Entity(long raw) { Raw = raw; }
        /// <summary>An index for the game's own arrays. A later entity may reuse it.</summary>
        public int Slot => unchecked((int)Raw);
        public static bool operator ==(Entity left, Entity right) => left.Raw == right.Raw;
        public static bool operator !=(Entity left, Entity right) => left.Raw != right.Raw;
        public bool Equals(Entity other) => Raw == other.Raw;
        public override bool Equals(object other) => other is Entity entity && Equals(entity);
        public override int GetHashCode() => Raw.GetHashCode();
    }

    /// <summary>The hash of a string. World.StringOf gives back one that the tables hold.</summary>
    public struct Text
    {
        public readonly long Raw;
        public Text(long raw) { Raw = raw; }
        public static Text Of(string text) => new Text(Native.pda_text_of(Encoding.UTF8.GetBytes(text + "\0")));
    }

    public enum EventKind { Action, Begin, End, Spawn, Despawn, Fault }
    public enum Reason { Switched, Popped, Expired, Removed }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Event
    {
        public uint Tick, Sequence;
        public Entity Entity;
        public EventKind Kind;
        public uint Id;
        public Reason Reason;
        public uint Line;
        public IntPtr FileName;
        public ulong Instance;
        public long* Arguments;

        public string File => Native.String(FileName);
        public string FaultName => Kind == EventKind.Fault ? Native.String(Native.pda_fault_name(Id)) : null;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct CooldownInfo
    {
        public uint Charges, MaxCharges;
        public Number Remaining, Time;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Place
    {
        public Number X, Y, Z;
    }

    public sealed class PdaException : Exception
    {
        /// <summary>A pda_status.</summary>
        public readonly int Status;
        public PdaException(int status) : base(Native.String(Native.pda_status_message(status))) { Status = status; }
    }

    /// <summary>Zero means the default. See pda_world_def.</summary>
    public struct WorldOptions
    {
        public uint MaxEntities, MaxMessages, MaxEvents, InboxBytes, PoolPercent;
        public ulong Seed;
    }

    /// <summary>What every generated World has. Dispose of it to give back its memory.</summary>
    public abstract unsafe class World : IDisposable
    {
        const int OtherTables = 17, NoRoom = 12;

        readonly Dictionary<long, string> strings = new Dictionary<long, string>();
        readonly Native.Query query; // kept here so that it is not collected while C holds it
        IntPtr world, tables;
        Exception queryFailure;
        bool ticking;

        protected World(byte[] bytecode, ulong fingerprint, WorldOptions options)
        {
            Check(Native.pda_load_tables(bytecode, (UIntPtr)bytecode.Length, IntPtr.Zero, out tables));
            query = AnswerSafely;
            var def = new Native.WorldDef
            {
                Size = (uint)sizeof(Native.WorldDef), Tables = tables, Seed = options.Seed,
                MaxEntities = options.MaxEntities, MaxMessages = options.MaxMessages, MaxEvents = options.MaxEvents,
                InboxBytes = options.InboxBytes, PoolPercent = options.PoolPercent,
                Query = Marshal.GetFunctionPointerForDelegate(query),
            };
            // The generated ids are right for these tables only.
            int status = Native.pda_fingerprint(tables) == fingerprint ? Native.pda_world_create(&def, out world) : OtherTables;
            if (status != 0) Dispose();
            Check(status);
        }

        public void Dispose()
        {
            if (ticking) throw new InvalidOperationException("A query may not dispose of its world.");
            Native.pda_world_destroy(world);
            Native.pda_unload_tables(tables);
            world = tables = IntPtr.Zero;
        }

        /// <summary>The pda_world, for calls that are not wrapped here.</summary>
        public IntPtr Handle => world != IntPtr.Zero ? world : throw new ObjectDisposedException(nameof(World));
        public uint TickCount => Native.pda_tick_count(Handle);
        public ulong Hash => Native.pda_hash(Handle);
        public bool Exists(Entity entity) => Native.pda_exists(Handle, entity.Raw) != 0;
        public void Despawn(Entity entity) => Check(Native.pda_despawn(Handle, entity.Raw));

        /// <summary>A handler may ask this of an entity that has just despawned.</summary>
        public Place PlaceOf(Entity entity)
        {
            Check(Native.pda_get_place(Handle, entity.Raw, out Place place));
            return place;
        }

        /// <summary>If a query throws, the tick goes on with the default answer, and this throws afterwards.</summary>
        public void Tick()
        {
            IntPtr handle = Handle;
            bool nested = ticking;
            ticking = true;
            int status = Native.pda_tick(handle);
            ticking = nested;
            Check(status);
            Exception failure = queryFailure;
            queryFailure = null;
            if (failure != null) ExceptionDispatchInfo.Capture(failure).Throw();
        }

        /// <summary>Null if the tables lack it. It allocates only the first time that it is asked for a text.</summary>
        public string StringOf(Text text)
        {
            if (strings.TryGetValue(text.Raw, out string found)) return found;
            found = Native.String(Native.pda_text_string(tables, text.Raw));
            if (found != null) strings[text.Raw] = found;
            return found;
        }

        public byte[] Save()
        {
            int status = Native.pda_save(Handle, null, UIntPtr.Zero, out UIntPtr size);
            if (status != NoRoom) Check(status);
            var bytes = new byte[(long)size];
            Check(Native.pda_save(Handle, bytes, size, out size));
            return bytes;
        }

        public void Restore(byte[] save) => Check(Native.pda_restore(Handle, save, (UIntPtr)save.Length, IntPtr.Zero));

        protected virtual long Answer(uint query, long* arguments) => 0;

        protected Entity SpawnById(uint character)
        {
            Check(Native.pda_spawn(Handle, character, IntPtr.Zero, UIntPtr.Zero, out long entity));
            return new Entity(entity);
        }

        protected long Read(Entity entity, uint attribute)
        {
            Check(Native.pda_get(Handle, entity.Raw, attribute, out long value));
            return value;
        }

        protected CooldownInfo CooldownById(Entity entity, uint cooldown)
        {
            Check(Native.pda_get_cooldown(Handle, entity.Raw, cooldown, out CooldownInfo info));
            return info;
        }

        protected void Write(Entity entity, uint attribute, long value) => Check(Native.pda_set(Handle, entity.Raw, attribute, value));
        protected void PushById(Entity entity, uint state) => Check(Native.pda_push(Handle, entity.Raw, state, IntPtr.Zero));
        protected bool InStateById(Entity entity, uint state) => Native.pda_in_state(Handle, entity.Raw, state) != 0;
        protected bool IsById(Entity entity, uint character) => Native.pda_is(Handle, entity.Raw, character) != 0;
        protected void Post(Entity entity, uint input, long* arguments, int count, Entity sender) =>
            Check(Native.pda_send(Handle, entity.Raw, input, arguments, (UIntPtr)count, sender.Raw));

        /// <summary>Looked up anew each time, as a handler may have restored or disposed of the world.</summary>
        protected Event* EventAt(int index)
        {
            Event* events = Native.pda_events(Handle, out UIntPtr count);
            return index < (long)count ? events + index : null;
        }

        // An exception must not unwind through C.
        long AnswerSafely(IntPtr user, IntPtr asker, uint id, long* arguments)
        {
            try { return Answer(id, arguments); }
            catch (Exception failure) { queryFailure = queryFailure ?? failure; }
            return 0;
        }

        static void Check(int status)
        {
            if (status != 0) throw new PdaException(status);
        }
    }

    static unsafe class Native
    {
        const string Library = "pda";
        const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)] public delegate long Query(IntPtr user, IntPtr tables, uint query, long* arguments);

        [StructLayout(LayoutKind.Sequential)]
        public struct WorldDef
        {
            public uint Size, MaxEntities;
            public IntPtr Tables;
            public ulong Seed;
            public uint MaxMessages, MaxEvents, InboxBytes, PoolPercent;
            public IntPtr Allocate, Release, AllocatorUser, Query, QueryUser;
            public uint Workers;
            public IntPtr Enqueue, Finish, TasksUser;
        }

        public static string String(IntPtr utf8)
        {
            if (utf8 == IntPtr.Zero) return null;
            int length = 0;
            while (((byte*)utf8)[length] != 0) length++;
            return Encoding.UTF8.GetString((byte*)utf8, length);
        }

        [DllImport(Library, CallingConvention = C)] public static extern IntPtr pda_status_message(int status);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr pda_fault_name(uint fault);
        [DllImport(Library, CallingConvention = C)] public static extern long pda_text_of(byte[] text);
        [DllImport(Library, CallingConvention = C)] public static extern IntPtr pda_text_string(IntPtr tables, long text);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_load_tables(byte[] bytes, UIntPtr size, IntPtr allocator, out IntPtr tables);
        [DllImport(Library, CallingConvention = C)] public static extern void pda_unload_tables(IntPtr tables);
        [DllImport(Library, CallingConvention = C)] public static extern ulong pda_fingerprint(IntPtr tables);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_world_create(WorldDef* def, out IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern void pda_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_tick(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern uint pda_tick_count(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern ulong pda_hash(IntPtr world);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_spawn(IntPtr world, uint character, IntPtr attributes, UIntPtr count, out long entity);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_despawn(IntPtr world, long entity);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_send(IntPtr world, long entity, uint input, long* arguments, UIntPtr count, long sender);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_push(IntPtr world, long entity, uint state, IntPtr def);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_set(IntPtr world, long entity, uint attribute, long value);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_get(IntPtr world, long entity, uint attribute, out long value);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_get_cooldown(IntPtr world, long entity, uint cooldown, out CooldownInfo info);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_get_place(IntPtr world, long entity, out Place place);
        [DllImport(Library, CallingConvention = C)] public static extern byte pda_exists(IntPtr world, long entity);
        [DllImport(Library, CallingConvention = C)] public static extern byte pda_is(IntPtr world, long entity, uint character);
        [DllImport(Library, CallingConvention = C)] public static extern byte pda_in_state(IntPtr world, long entity, uint state);
        [DllImport(Library, CallingConvention = C)] public static extern Event* pda_events(IntPtr world, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_save(IntPtr world, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr size);
        [DllImport(Library, CallingConvention = C)] public static extern int pda_restore(IntPtr world, byte[] bytes, UIntPtr size, IntPtr def);
    }
}
