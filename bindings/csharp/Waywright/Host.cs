using System;
using System.Runtime.InteropServices;
using static Waywright.Native;

namespace Waywright
{
    public static unsafe class Library
    {
        public static string Version => Text.Read(ww_version());

        /// <summary>
        /// Takes all native memory from two native functions, as ww_allocator describes them, or from malloc if both
        /// are zero. It fails while any of the library's objects exists.
        /// </summary>
        public static void SetAllocator(IntPtr user, IntPtr allocate, IntPtr release)
        {
            var allocator = new ww_allocator { user = (void*)user, allocate = (void*)allocate, release = (void*)release };
            Call.Check(ww_set_allocator(allocate == IntPtr.Zero && release == IntPtr.Zero ? null : &allocator));
        }
    }

    /// <summary>The game's own threads, for a planner or a crowd to use instead of starting any.</summary>
    public interface IJobSystem
    {
        /// <summary>How many jobs can run at once, from 1 to 1,024. It must not change.</summary>
        int Workers { get; }
        /// <summary>
        /// Runs the loop once for each index below its count, and returns when all are done. Calls that overlap must
        /// name different workers, each below <see cref="Workers"/>. An exception here ends the process.
        /// </summary>
        void ParallelFor(Loop loop);
        /// <summary>Arranges for the job to be run exactly once, or returns false to refuse it.</summary>
        bool RunInBackground(Job job);
    }

    public struct Loop
    {
        internal JobAdapter.Body Body;
        internal IntPtr Argument;

        public int Count { get; internal set; }
        public void Run(int index, int worker) => Body(Argument, (UIntPtr)index, (UIntPtr)worker);
    }

    public struct Job
    {
        internal JobAdapter.Task Task;
        internal IntPtr Argument;

        public void Run() => Task(Argument);
    }

    /// <summary>IL2CPP knows this attribute by its name, and lets native code call a static method that has it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>Presents an <see cref="IJobSystem"/> to the library, until it is disposed.</summary>
    sealed unsafe class JobAdapter : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Body(IntPtr argument, UIntPtr index, UIntPtr worker);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void Task(IntPtr argument);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void ForCallback(IntPtr user, UIntPtr count, IntPtr body, IntPtr argument);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int BackgroundCallback(IntPtr user, IntPtr job, IntPtr argument);

        // These keep the delegates alive while the library holds their addresses.
        static readonly ForCallback onFor = OnFor;
        static readonly BackgroundCallback onBackground = OnBackground;

        readonly IJobSystem jobs;
        GCHandle self;
        Tuple<IntPtr, Body> lastBody;
        Tuple<IntPtr, Task> lastTask;

        internal JobAdapter(IJobSystem jobs)
        {
            this.jobs = jobs ?? throw new ArgumentNullException(nameof(jobs));
            self = GCHandle.Alloc(this);
        }

        internal ww_job_system ForC() => new ww_job_system
        {
            user = (void*)GCHandle.ToIntPtr(self),
            workers = Call.Size(jobs.Workers),
            parallel_for = (void*)Marshal.GetFunctionPointerForDelegate(onFor),
            run_in_background = (void*)Marshal.GetFunctionPointerForDelegate(onBackground),
        };

        public void Dispose() => self.Free();

        static T DelegateFor<T>(IntPtr function, ref Tuple<IntPtr, T> last)
        {
            var known = last;
            if (known == null || known.Item1 != function)
                last = known = Tuple.Create(function, Marshal.GetDelegateForFunctionPointer<T>(function));
            return known.Item2;
        }

        [MonoPInvokeCallback(typeof(ForCallback))]
        static void OnFor(IntPtr user, UIntPtr count, IntPtr body, IntPtr argument)
        {
            var own = (JobAdapter)GCHandle.FromIntPtr(user).Target;
            try
            {
                own.jobs.ParallelFor(new Loop { Body = DelegateFor(body, ref own.lastBody), Argument = argument, Count = (int)count });
            }
            catch (Exception failure)
            {
                // The library can neither unwind nor go on from half a loop.
                Environment.FailFast("IJobSystem.ParallelFor threw an exception", failure);
            }
        }

        [MonoPInvokeCallback(typeof(BackgroundCallback))]
        static int OnBackground(IntPtr user, IntPtr job, IntPtr argument)
        {
            var own = (JobAdapter)GCHandle.FromIntPtr(user).Target;
            try
            {
                return Call.Flag(own.jobs.RunInBackground(new Job { Task = DelegateFor(job, ref own.lastTask), Argument = argument }));
            }
            catch (Exception failure)
            {
                Environment.FailFast("IJobSystem.RunInBackground threw an exception", failure);
                return 0;
            }
        }
    }
}
