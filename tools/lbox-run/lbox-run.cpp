//===- lbox-run.cpp - Run a program on the LatticeBox model ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Boots the model, runs one program in it, and behaves as that program would.
// The other half is the guest's first process, in platform/init.

#include "Initramfs.h"
#include "Job.h"
#include "Machine.h"
#include "Session.h"
#include "Signals.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace lbox;

static constexpr const char *ToolName = "lbox-run";
static constexpr unsigned MaxCPUs = 32; // The kernel's CONFIG_NR_CPUS.
static constexpr unsigned MinMemoryMiB = 64, MaxMemoryMiB = 65536;

static cl::OptionCategory Category("lbox-run options");

static cl::opt<unsigned> CPUs("cpus", cl::desc("Number of harts (default 1)"),
                              cl::value_desc("N"), cl::init(1),
                              cl::cat(Category));

static cl::opt<unsigned> Memory("memory",
                                cl::desc("Guest memory (default 1024)"),
                                cl::value_desc("MiB"), cl::init(1024),
                                cl::cat(Category));

static cl::opt<bool>
    Count("count", cl::desc("Make rdinstret count retired instructions"),
          cl::cat(Category));

static cl::opt<double>
    Timeout("timeout",
            cl::desc("Kill the program after this long, and exit with 124"),
            cl::value_desc("seconds"), cl::cat(Category));

static cl::opt<std::string> Kernel("kernel",
                                   cl::desc("Boot another Linux Image"),
                                   cl::value_desc("file"), cl::cat(Category));

static cl::list<std::string>
    CPUOptions("cpu-option",
               cl::desc("Set a property of the core, such as lbox=off"),
               cl::value_desc("name=value"), cl::cat(Category));

static cl::opt<bool>
    KernelLog("kernel-log",
              cl::desc("Print the kernel's messages to stderr afterwards"),
              cl::cat(Category));

// Only for the usage line: see countOwnArguments.
static cl::list<std::string>
    Usage(cl::Positional, cl::desc("program [args...]"), cl::cat(Category));

/// Finds where the program's command line starts. The option parser must not
/// see it, since it would replace an argument like @file with that file.
static size_t countOwnArguments(ArrayRef<const char *> Arguments) {
  size_t I = 1;
  while (I < Arguments.size() && Arguments[I][0] == '-' && Arguments[I][1]) {
    StringRef Argument = Arguments[I++];
    if (Argument == "--")
      break;
    cl::Option *Option = cl::getRegisteredOptions().lookup(Argument.ltrim('-'));
    if (Option && Option->getValueExpectedFlag() == cl::ValueRequired)
      ++I;
  }
  return std::min(I, Arguments.size());
}

static Error checkRange(const cl::opt<unsigned> &Option, unsigned Min,
                        unsigned Max) {
  if (Option >= Min && Option <= Max)
    return Error::success();
  return fail("--" + Option.ArgStr + " is " + Twine(Option.getValue()) +
              ", but must be from " + Twine(Min) + " to " + Twine(Max));
}

static Error checkOptions() {
  if (!std::isfinite(Timeout) || Timeout < 0)
    return fail("--timeout must be a number of seconds, or 0 for no limit");
  if (Error E = checkRange(CPUs, 1, MaxCPUs))
    return E;
  return checkRange(Memory, MinMemoryMiB, MaxMemoryMiB);
}

/// A path below the folder that holds bin/lbox-run.
static std::string installed(StringRef Path) {
  std::string Self = sys::fs::getMainExecutable(ToolName, &Category);
  return (sys::path::parent_path(sys::path::parent_path(Self)) + "/" + Path)
      .str();
}

static MachineOptions machineOptions() {
  MachineOptions Options;
  Options.Model = installed("libexec/lbox/qemu-system-riscv64");
  Options.Firmware = installed("share/lbox/opensbi.bin");
  Options.Kernel = Kernel.getNumOccurrences() ? Kernel.getValue()
                                              : installed("share/lbox/Image");
  Options.CPUOptions = CPUOptions;
  Options.CPUs = CPUs;
  Options.MemoryMiB = Memory;
  Options.Count = Count;
  Options.Verbose = KernelLog;
  return Options;
}

/// A program that dealt with a signal and exited keeps its own status.
static Expected<int> exitStatus(int WaitStatus, StringRef Program) {
  if (WIFEXITED(WaitStatus))
    return WEXITSTATUS(WaitStatus);

  int Signal = WTERMSIG(WaitStatus);
  if (stopSignal() == SIGALRM && Signal == SIGKILL)
    return fail("'" + Program + "' timed out", TimedOut);
  if (stopSignal() && (Signal == stopSignal() || Signal == SIGKILL))
    dieBySignal(stopSignal());
  return SignalBase + Signal;
}

static Expected<int> run(ArrayRef<const char *> Command) {
  Streams Standard = claimStandardStreams();
  if (Error E = checkOptions())
    return E;
  if (Command.empty())
    return fail("no program given; see 'lbox-run --help'");

  Expected<std::string> Job = describeJob(Command, Standard, Count);
  if (!Job)
    return Job.takeError();
  Expected<std::string> Initramfs =
      packInitramfs(installed("share/lbox/init"), *Job);
  if (!Initramfs)
    return Initramfs.takeError();

  Machine Model;
  if (Error E = watchSignals(Timeout))
    return E;
  if (Error E = Model.start(machineOptions(), *Initramfs))
    return E;
  Expected<int> WaitStatus = serve(Model, Standard, Command[0]);
  Model.stop();
  if (!WaitStatus)
    return WaitStatus.takeError();
  if (KernelLog)
    errs() << Model.log();
  return exitStatus(*WaitStatus, Command[0]);
}

/// Gives up soon if stderr is the very stream whose blocking caused a timeout.
static int report(Error Problem) {
  int Status = RunnerFailed;
  handleAllErrors(std::move(Problem), [&](const Failure &F) {
    std::string Line = (ToolName + Twine(": error: ") + F.Message + "\n").str();
    Status = F.Status;
    if (graceHasExpired())
      (void)!write(STDERR_FILENO, Line.data(), Line.size());
    else
      writeAll(STDERR_FILENO, Line);
  });
  return Status;
}

int main(int Argc, const char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << ToolName << " " LBOX_VERSION "\n"; });

  ArrayRef<const char *> Arguments(Argv, Argc);
  size_t Own = countOwnArguments(Arguments);
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Own), Argv,
          "runs a RISC-V Linux program on the LatticeBox model\n", &errs()))
    return RunnerFailed;

  Expected<int> Status = run(Arguments.drop_front(Own));
  return Status ? *Status : report(Status.takeError());
}
