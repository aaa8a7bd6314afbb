// The game of examples/minimal, in C#. In Unity or Godot, the loop's body is the fixed update.
using System;
using System.IO;
using GameTables;

class Commentary : Handlers
{
    static readonly string[] Names = { "knight", "goblin" };
    readonly World world;

    public Commentary(World world) { this.world = world; }

    public override void OnSay(Pda.Event e, Pda.Text words) => Print(e, world.StringOf(words));
    public override void BeginStars(Pda.Event e) => Print(e, "(sees stars)");
    public override void EndStars(Pda.Event e) => Print(e, "(the stars fade)");
    public override void Fault(Pda.Event e) => Console.Error.WriteLine($"{e.File}:{e.Line}: {e.FaultName}");

    static void Print(Pda.Event e, string what) => Console.WriteLine($"tick {e.Tick,3}  {Names[e.Entity.Slot]}: {what}");
}

static class Game
{
    static void Main()
    {
        byte[] tables = File.ReadAllBytes(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "game.pda"));
        using (var world = new World(tables))
        {
            var commentary = new Commentary(world);
            Pda.Entity knight = world.Spawn(Character.Knight), goblin = world.Spawn(Character.Creature);
            Console.WriteLine($"The goblin has {world.GetHp(goblin)} health.");
            while (world.Exists(goblin) && world.TickCount < 3600)
            {
                world.SendBash(knight, goblin);
                world.Tick();
                world.Dispatch(commentary);
            }
            Console.WriteLine($"The fight took {world.TickCount} ticks.");
        }
    }
}
