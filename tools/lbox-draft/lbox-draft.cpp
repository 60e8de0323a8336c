// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Drafts the side header of a library. The clang beside this program reads the
// header and writes the declarations: see clang-attrs/DraftHeader.cpp.

#include "llvm-lbox/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Object/SymbolicFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

static cl::OptionCategory Category("lbox-draft options");

static cl::opt<std::string> Compartment(cl::Positional, cl::Required,
                                        cl::desc("<compartment>"),
                                        cl::cat(Category));
static cl::opt<std::string> Header(cl::Positional, cl::Required,
                                   cl::desc("<header>"), cl::cat(Category));
static cl::list<std::string> Flags(cl::Positional,
                                   cl::desc("[-- <flags for clang>...]"),
                                   cl::cat(Category));
static cl::opt<std::string>
    Output("o", cl::desc("Write the draft to this file, which must be new"),
           cl::value_desc("file"), cl::init("-"), cl::cat(Category));
static cl::list<std::string>
    Users("used-by", cl::CommaSeparated,
          cl::desc("Draft only the functions that these objects call"),
          cl::value_desc("object,..."), cl::cat(Category));

static ExitOnError Check("lbox-draft: error: ");

static void require(bool Holds, const Twine &Problem) {
  if (!Holds)
    Check(createStringError(inconvertibleErrorCode(), Problem));
}

static Error addUndefinedSymbols(StringRef Path,
                                 std::vector<std::string> &Names) {
  LLVMContext Context;
  auto Buffer = errorOrToExpected(MemoryBuffer::getFile(Path));
  if (!Buffer)
    return Buffer.takeError();
  auto Object = object::SymbolicFile::createSymbolicFile(
      **Buffer, file_magic::unknown, &Context);
  if (!Object)
    return Object.takeError();
  for (object::BasicSymbolRef Symbol : (*Object)->symbols()) {
    if (!(Check(Symbol.getFlags()) & object::BasicSymbolRef::SF_Undefined))
      continue;
    raw_string_ostream OS(Names.emplace_back());
    Check(Symbol.printName(OS));
  }
  return Error::success();
}

static std::string draftDeclarations(const char *Program) {
  std::vector<std::string> ForAction = {Compartment};
  for (const std::string &Path : Users) {
    // This matches no function, and an empty list would match all.
    ForAction.emplace_back("-");
    if (Error E = addUndefinedSymbols(Path, ForAction))
      Check(createFileError(Path, std::move(E)));
  }

  SmallString<128> Clang(sys::fs::getMainExecutable(Program, &Category));
  sys::path::remove_filename(Clang);
  sys::path::append(Clang, "clang");
  std::vector<StringRef> Command = {Clang, "-fsyntax-only", "-w"};
  append_range(Command, Flags);
  Command.insert(Command.end(),
                 {"-Xclang", "-plugin", "-Xclang", "lbox-draft"});
  for (const std::string &Argument : ForAction)
    Command.insert(Command.end(),
                   {"-Xclang", "-plugin-arg-lbox-draft", "-Xclang", Argument});
  Command.insert(Command.end(), {"--", Header});

  SmallString<128> Body;
  Check(errorCodeToError(sys::fs::createTemporaryFile("draft", "h", Body)));
  std::string Problem;
  int Status = sys::ExecuteAndWait(Clang, Command, None,
                                   {None, Body.str(), None}, 0, 0, &Problem);
  auto Text = errorOrToExpected(MemoryBuffer::getFile(Body));
  sys::fs::remove(Body);
  require(Status == 0, "cannot draft '" + Header + "'" +
                           (Problem.empty() ? "" : ": " + Problem));
  return Check(std::move(Text))->getBuffer().str();
}

/// The name by which a program with the same -I flags includes the header.
static StringRef includedName() {
  for (size_t I = 0; I != Flags.size(); ++I) {
    StringRef Folder = Flags[I], Name = Header;
    if (!Folder.consume_front("-I"))
      continue;
    if (Folder.empty() && I + 1 != Flags.size())
      Folder = Flags[I + 1];
    if (Name.consume_front(Folder.rtrim('/')) && Name.consume_front("/"))
      return Name;
  }
  return sys::path::filename(Header);
}

int main(int Argc, const char **Argv) {
  cl::HideUnrelatedOptions(Category);
  cl::SetVersionPrinter(
      [](raw_ostream &OS) { OS << "lbox-draft " LBOX_VERSION "\n"; });
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "drafts the side header that puts a library in a compartment\n");
  Check(lbox::checkCompartmentName(Compartment));
  require(Compartment != lbox::Root, "'root' is not a library's compartment");
  require(Output == "-" || !sys::fs::exists(Output),
          "'" + Output +
              "' exists, and may hold your decisions; remove it first");
  require(includedName().find_first_of("\"\n\r") == StringRef::npos,
          "the header's name cannot be written in an #include");

  std::string Body = draftDeclarations(Argv[0]);
  Check(writeToOutput(Output, [&](raw_ostream &OS) {
    OS << "// The entries of compartment '" << Compartment
       << "'. Include this in place of the library's\n"
          "// header. Replace each undecided mark with a contract, or with "
          "nothing, and\n"
          "// delete the entries that you do not need. Add LBOX_KEPT_BY where "
          "the library\n"
          "// stores a pointer, and LBOX_RELEASES where it destroys an object. "
          "Mark each\n"
          "// function that you pass to it with LBOX_CALLBACK.\n"
          "#pragma once\n\n#include \""
       << includedName() << "\"\n#include <lbox.h>\n"
       << Body;
    return Error::success();
  }));
  if (size_t Open = StringRef(Body).count("LBOX_UNDECIDED("))
    errs() << "lbox-draft: " << Open << " to decide; look for LBOX_UNDECIDED\n";
  return 0;
}
