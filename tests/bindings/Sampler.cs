// Plays what tests/compat/program-1/program.c plays and prints the same hash, then tries mistakes and counts garbage.
using System;
using System.IO;
using SamplerTables;

class SeeingWorld : World
{
    public Pda.Entity Visible;
    public bool Broken;
    public SeeingWorld(byte[] tables) : base(tables, new Pda.WorldOptions { Seed = 7 }) { }
    protected override bool AnswerCanSee(Pda.Entity other) => Broken ? throw new TimeoutException() : other == Visible;
}

class Seen : Handlers
{
    public int Chants, Begins, Ends, Spawns;
    public Pda.Text Words;
    public override void Spawned(Pda.Event e) => Spawns++;
    public override void BeginGlow(Pda.Event e, Pda.Number size) => Begins += size == (Pda.Number)1.5 ? 1 : 0;
    public override void EndGlow(Pda.Event e, Pda.Number size) => Ends += e.Reason == Pda.Reason.Expired ? 1 : 0;
    public override void OnChant(Pda.Event e, Pda.Text words, School school, bool loud)
    {
        Chants += school == School.Frost && loud ? 1 : 0;
        Words = words;
    }
}

static class Sampler
{
    static readonly Seen seen = new Seen();
    static SeeingWorld world;
    static Pda.Entity mage, target;

    static void Expect(bool holds, string what)
    {
        if (!holds) throw new Exception(what);
    }

    static void Throws<T>(Action action, string words) where T : Exception
    {
        try { action(); }
        catch (T failure) { Expect(failure.Message.Contains(words), failure.Message); return; }
        throw new Exception("no " + typeof(T));
    }

    static void Step()
    {
        world.Tick();
        world.Dispatch(seen);
    }

    static void Play()
    {
        mage = world.Spawn(Character.Mage);
        world.Visible = target = world.Spawn(Character.Mage);
        world.SetHp(target, 8);
        world.SendCast(mage, mage, School.Fire, 1, false);
        Step();
        world.SendCast(mage, target, School.Frost, 4, true);
        Step();
        Expect((double)world.GetMana(mage) == 7.5 && world.GetLast(mage) == School.Frost && world.GetHp(target) == 4, "attributes");
        Expect(world.Is(mage, Character.Mage) && world.InState(mage, State.MageGlowing) && !world.InState(target, State.MageGlowing), "states");
        Expect(world.CooldownOf(mage, Cooldown.Wand).Time == 10, "the cooldown");
        while (world.TickCount < 6) Step();
        Expect(seen.Chants == 1 && seen.Begins == 1 && seen.Ends == 1 && seen.Spawns == 2, "events");
        Expect(world.StringOf(seen.Words) == "Fiat lüx" && Pda.Text.Of("Fiat lüx").Raw == seen.Words.Raw, "text");
        byte[] save = world.Save();
        world.Despawn(target);
        Step();
        Throws<Pda.PdaException>(() => world.SendHurt(target, 1), "entity");
        world.Restore(save);
        Console.WriteLine(world.Hash.ToString("x16"));
    }

    static long BytesAllocatedIn(int ticks)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < ticks; i++)
        {
            world.SendCast(mage, target, School.Frost, 4, true);
            world.SetHp(target, world.GetMana(mage));
            Step();
            world.StringOf(seen.Words);
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main(string[] arguments)
    {
        world = new SeeingWorld(File.ReadAllBytes(arguments[0]));
        Play();
        BytesAllocatedIn(100);
        Expect(BytesAllocatedIn(10000) == 0 && seen.Chants > 1000, "a tick allocates");
        long before = GC.GetAllocatedBytesForCurrentThread();
        world.Save();
        Expect(GC.GetAllocatedBytesForCurrentThread() > before, "allocation cannot be seen");

        Throws<Pda.PdaException>(() => world.PlaceOf(mage), "no such attribute");
        world.Broken = true;
        Throws<TimeoutException>(() => BytesAllocatedIn(20), "");
        Throws<Pda.PdaException>(() => new World(File.ReadAllBytes(arguments[1])), "tables");
        Throws<Pda.PdaException>(() => new World(new byte[3]), "");
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Tick, "");
    }
}
