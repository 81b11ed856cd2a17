using static Waywright.Native;

namespace Waywright
{
    /// <summary>Names a query that a planner holds.</summary>
    public enum Ticket : ulong { None }

    /// <summary>Finds paths in the background. Every call but <see cref="Poll"/> makes its earlier paths stale.</summary>
    public sealed unsafe class Planner : NativeObject
    {
        readonly Lender paths = new Lender();
        readonly JobAdapter jobs;

        /// <summary>With no threads, it searches only in <see cref="Update"/>, deterministically.</summary>
        public Planner(World world, int threads = 0) : base(ww_planner_new(world.C, threads)) { }

        /// <summary>Starts no thread, and searches in up to this many of the game's jobs at once.</summary>
        public Planner(World world, IJobSystem jobs, int maxJobs) : this(world.C, new JobAdapter(jobs), maxJobs) { }

        Planner(ww_world* world, JobAdapter jobs, int maxJobs) : base(Create(world, jobs, maxJobs)) { this.jobs = jobs; }

        static ww_planner* Create(ww_world* world, JobAdapter jobs, int maxJobs)
        {
            ww_job_system system = jobs.ForC();
            ww_planner* planner = ww_planner_new_with_jobs(world, &system, maxJobs);
            if (planner == null)
                jobs.Dispose();
            return planner;
        }

        ww_planner* Changing()
        {
            paths.Recall();
            return (ww_planner*)Pointer;
        }

        internal override void Free()
        {
            ww_planner_free(Changing());
            jobs?.Dispose();
        }

        /// <summary>Queues a query. Higher priorities start first.</summary>
        public Ticket Submit(Query query, int priority = 0) =>
            (Ticket)Call.Check(ww_planner_submit(Changing(), query.ForC(Call.Begin()), priority));

        /// <summary>Runs a ticket's query again, from a new start if one is given.</summary>
        public void Replan(Ticket ticket, Place? from = null, double time = 0) =>
            Call.Check(ww_planner_replan(Changing(), (ulong)ticket, Call.Begin().Of(from), time));

        /// <summary>Frees the ticket. Also call it when a finished path is no longer needed.</summary>
        public void Cancel(Ticket ticket) => ww_planner_cancel(Changing(), (ulong)ticket);

        /// <summary>Delivers the paths that are ready. With no threads, it first searches for this many steps.</summary>
        public void Update(long budget) => Call.Check(ww_planner_update(Changing(), budget));

        public void SetWorld(World world) => Call.Check(ww_planner_set_world(Changing(), world.C));

        /// <summary>Returns the ticket's latest path, if it has one, and says whether an edit has affected that.</summary>
        public NavPath? Poll(Ticket ticket, out bool needsReplan)
        {
            ww_path* path;
            int isStale;
            Call.Check(ww_planner_poll((ww_planner*)Pointer, (ulong)ticket, &path, &isStale));
            needsReplan = isStale != 0;
            return path != null ? new NavPath(paths, path) : (NavPath?)null;
        }
    }
}
