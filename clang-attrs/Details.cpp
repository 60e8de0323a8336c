// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// A detail names members, later parameters and the result, none of which is in
// scope where it is written. So its arguments are text, which is read here
// against the finished declaration.

#include "clang-attrs/Details.h"
#include "abi/image.h"
#include "clang-attrs/Checks.h"
#include "clang-attrs/ContractParser.h"
#include "clang-attrs/Marks.h"
#include "clang-attrs/Settings.h"
#include "llvm-lbox/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;
using namespace clang::lbox;
using llvm::lbox::ElementCount;
using llvm::lbox::Layout;
using llvm::lbox::Member;
using llvm::lbox::Operand;
using llvm::lbox::Slot;

namespace {

/// Reads the details that one declaration has for one value. Each function
/// returns false once it has reported a problem.
class Reader {
public:
  Reader(const FunctionDecl &F, const FunctionDecl &Written,
         Optional<unsigned> Param, ArrayRef<unsigned> Slots, Slot &S)
      : F(F), Written(Written), Context(F.getASTContext()), Param(Param),
        Slots(Slots), S(S) {}

  bool read(ArrayRef<Mark> Marks);

private:
  bool readOne(StringRef Name, ArrayRef<StringRef> Arguments);
  bool readRange(ArrayRef<StringRef> Bounds);
  bool readKept(ArrayRef<StringRef> Owner);
  bool readReturns(StringRef Name, ArrayRef<StringRef> Arguments);
  bool readMember(StringRef Name, ArrayRef<StringRef> Arguments);
  bool readCount(StringRef Text, ElementCount &Count);
  bool layOutTarget(QualType Pointer, Layout &Result);
  Optional<unsigned> findParameter(StringRef Name);
  const ValueDecl *findMember(QualType Record, StringRef Name);

  QualType typeOf(Optional<unsigned> Index) const {
    return Index ? F.getParamDecl(*Index)->getType() : F.getReturnType();
  }
  /// The pointer that the callee hands back, if this value could be one.
  QualType returnedType() const {
    return Param ? typeOf(Param)->getPointeeType() : typeOf(None);
  }
  bool require(bool Holds, const Twine &Problem) {
    if (!Holds)
      report(Context.getDiagnostics(), Current->Location, "LBOX_%0 %1")
          << Current->Arguments[0] << Problem.str();
    return Holds;
  }
  bool requireRoot() {
    return require(onlyRootCalls(F), "needs an entry of a compartment that "
                                     "only the root may call");
  }

  const FunctionDecl &F, &Written;
  const ASTContext &Context;
  Optional<unsigned> Param;
  ArrayRef<unsigned> Slots;
  Slot &S;
  const Mark *Current = nullptr;
  bool HasReturns = false;
};

} // namespace

Member lbox::stringMember(StringRef Name) {
  return {Name.str(),          LBOX_COPY_IN | LBOX_COPY_STRING, 1, 0, false,
          Layout{1, 1, "", {}}};
}

Operand lbox::operandOf(unsigned Slot, QualType T, const ASTContext &Context) {
  return {Slot, unsigned(Context.getTypeSize(T)),
          T->isSignedIntegerOrEnumerationType()};
}

static bool isDataPointer(QualType T) {
  return !T.isNull() && findMisfit(T, 0).empty();
}

/// Also in parentheses or with a suffix, as a macro may have it.
static Optional<uint64_t> asNumber(StringRef Text) {
  uint64_t Number;
  if (Text.trim("()").rtrim("uUlL").getAsInteger(0, Number) ||
      Number > INT64_MAX)
    return None;
  return Number;
}

Optional<unsigned> Reader::findParameter(StringRef Name) {
  for (const auto &Each : llvm::enumerate(Written.parameters()))
    if (!Name.empty() && Each.value()->getName() == Name)
      return Each.index();
  require(false, "names '" + Name + "', which is not a parameter");
  return None;
}

bool Reader::readCount(StringRef Text, ElementCount &Count) {
  if (Text.consume_front("*")) {
    Optional<unsigned> Holder = findParameter(Text);
    if (!Holder)
      return false;
    Optional<Contract> C = contractOf(F, *Holder);
    if (!require(C && (C->Copy & LBOX_COPY_OUT) && C->isSingle() &&
                     Holder != Param && detailMarks(F, Holder).empty() &&
                     isCounter(typeOf(Holder)->getPointeeType(), Context),
                 "needs '" + Text +
                     "' to point to an integer, with LBOX_OUT(1) or "
                     "LBOX_INOUT(1)"))
      return false;
    Count.Pointee =
        operandOf(Slots[*Holder], typeOf(Holder)->getPointeeType(), Context);
    return true;
  }
  for (StringRef Factor : llvm::split(Text, '*')) {
    if (Optional<uint64_t> Number = asNumber(Factor)) {
      Count.Constant = llvm::SaturatingMultiply(Count.Constant, *Number);
      continue;
    }
    Optional<unsigned> Index;
    if (Factor != "return" && !(Index = findParameter(Factor)))
      return false;
    if (!require(isCounter(typeOf(Index), Context),
                 "needs '" + Factor + "' to be an integer"))
      return false;
    Count.Factors.push_back(
        operandOf(Index ? Slots[*Index] : 0, typeOf(Index), Context));
    Count.Factors.back().IsResult = !Index;
  }
  return true;
}

bool Reader::layOutTarget(QualType Pointer, Layout &Result) {
  llvm::Expected<TypeLayout> Element =
      layOut(Pointer->getPointeeType(), Context);
  if (!Element)
    return require(false, "cannot copy it: " + toString(Element.takeError()));
  Result = Element->toDescriptor();
  return require(Result.Size, "cannot copy a type of no size");
}

bool Reader::readRange(ArrayRef<StringRef> Bounds) {
  QualType T = typeOf(Param);
  if (!require(isCounter(T, Context) && !S.Legal,
               "belongs on an integer, once"))
    return false;
  unsigned Bits = Context.getTypeSize(T);
  bool IsUnsigned = !T->isSignedIntegerOrEnumerationType();
  auto AtMost = [](const llvm::APSInt &A, const llvm::APSInt &B) {
    return llvm::APSInt::compareValues(A, B) <= 0;
  };
  llvm::APSInt Least(Bounds[0]), Most(Bounds[1]);
  S.Legal = llvm::lbox::Range{int64_t(Least.extOrTrunc(64).getZExtValue()),
                              int64_t(Most.extOrTrunc(64).getZExtValue()),
                              !IsUnsigned};
  return require(AtMost(Least, Most), "is empty") &&
         require(AtMost(llvm::APSInt::getMinValue(Bits, IsUnsigned), Least) &&
                     AtMost(Most, llvm::APSInt::getMaxValue(Bits, IsUnsigned)),
                 "goes beyond the values of '" + spellType(T) + "'");
}

bool Reader::readKept(ArrayRef<StringRef> Owner) {
  Optional<Contract> C = contractOf(F, *Param);
  if (!require(C && !(C->Copy & LBOX_COPY_RESIDENT) && !HasReturns,
               "must follow a contract that copies, or LBOX_HANDLE") ||
      !require(!std::exchange(S.IsKept, true), "is one owner too many") ||
      !requireRoot())
    return false;
  if (Owner.empty())
    return true;
  Optional<unsigned> Index;
  if (Owner[0] != "return" && !(Index = findParameter(Owner[0])))
    return false;
  S.Keeper = Operand{Index ? Slots[*Index] : 0, 64, false, !Index};
  return require(
      isDataPointer(typeOf(Index)) &&
          (Index == Param || !typeOf(Index)->getPointeeType()->isPointerType()),
      "needs '" + Owner[0] + "' to point to an object");
}

bool Reader::readReturns(StringRef Name, ArrayRef<StringRef> Arguments) {
  QualType T = returnedType();
  Optional<Contract> C = Param ? contractOf(F, *Param) : None;
  if (!require(isDataPointer(T) && (!Param || C),
               Param ? "needs a pointer to a pointer that may be written"
                     : "needs a function that returns a pointer to data") ||
      !require(!C || (C->Copy == LBOX_COPY_OUT && C->isSingle()),
               "implies LBOX_OUT(1), and takes no other contract") ||
      !require(!std::exchange(HasReturns, true),
               "follows another mark of what is returned"))
    return false;
  if (Name == "RETURNS_HANDLE") {
    S.Data.Pointers[0].Handle = spellType(T->getPointeeType());
    return requireRoot();
  }

  S.Returns.emplace();
  if (!layOutTarget(T, S.Returns->Data))
    return false;
  if (Name == "RETURNS_STRING") {
    S.Returns->Copy = LBOX_COPY_OUT | LBOX_COPY_STRING;
    return require(T->getPointeeType()->isCharType(),
                   "needs a pointer to char");
  }
  if (Name == "RETURNS") {
    S.Returns->Copy = LBOX_COPY_OUT;
    return readCount(Arguments[0], S.Returns->Count);
  }
  Optional<unsigned> Into = findParameter(Arguments[0]);
  if (!Into)
    return false;
  S.Returns->Into = Slots[*Into];
  C = contractOf(F, *Into);
  return require(C && (C->Copy & (LBOX_COPY_IN | LBOX_COPY_OUT)) &&
                     Into != Param,
                 "needs '" + Arguments[0] + "' to have a contract that copies");
}

const ValueDecl *Reader::findMember(QualType Record, StringRef Name) {
  const RecordDecl *Definition = Record->getAsRecordDecl();
  const ValueDecl *Found = nullptr;
  for (const NamedDecl *D : Definition->lookup(&Context.Idents.get(Name)))
    if (const auto *Field = dyn_cast<FieldDecl>(D);
        Field ? !Field->isBitField() : isa<IndirectFieldDecl>(D))
      Found = cast<ValueDecl>(D);
  require(Found, "names '" + Name + "', which is not a whole member of '" +
                     spellType(Record) + "'");
  return Found;
}

bool Reader::readMember(StringRef Name, ArrayRef<StringRef> Arguments) {
  bool IsReturned = S.Returns && S.Returns->Copy == LBOX_COPY_OUT;
  QualType Record =
      (IsReturned ? returnedType() : typeOf(Param))->getPointeeType();
  if (!require((IsReturned || (S.Copy & (LBOX_COPY_IN | LBOX_COPY_OUT))) &&
                   Record->isRecordType(),
               "must follow a contract that copies a struct"))
    return false;
  const ValueDecl *Pointer = findMember(Record, Arguments[0]);
  if (!Pointer)
    return false;
  auto &Fields = (IsReturned ? S.Returns->Data : S.Data).Pointers;
  auto Field = llvm::find_if(Fields, [&](const auto &P) {
    return P.Offset * 8 == Context.getFieldOffset(Pointer);
  });
  std::string Quoted = "'" + Arguments[0].str() + "'";
  if (!require(Pointer->getType()->isPointerType() && Field != Fields.end(),
               "needs " + Quoted + " to be a pointer") ||
      !require(!Field->Target && !Field->IsPrivate,
               "is the second mark for " + Quoted))
    return false;
  Field->IsPrivate = Name == "MEMBER_PRIVATE";
  if (Field->IsPrivate)
    return true;

  Field->Target = stringMember("member " + Quoted);
  Member &M = *Field->Target;
  if (Name != "MEMBER_STRING")
    M.Copy = (Name != "MEMBER_OUT" ? LBOX_COPY_IN : 0) |
             (Name != "MEMBER_IN" ? LBOX_COPY_OUT : 0);
  StringRef Wanted = findMisfit(Pointer->getType(), M.Copy);
  if (!require(Wanted.empty(), "needs " + Quoted + " to be " + Wanted) ||
      !layOutTarget(Pointer->getType(), M.Data))
    return false;
  if (Arguments.size() == 1)
    return true;
  if (Optional<uint64_t> Number = asNumber(Arguments[1])) {
    M.Count = *Number;
    return true;
  }
  const ValueDecl *Count = findMember(Record, Arguments[1]);
  if (!Count || !require(isCounter(Count->getType(), Context),
                         "needs '" + Arguments[1] + "' to be an integer"))
    return false;
  M.Count = Context.getFieldOffset(Count) / 8;
  M.CountBits = Context.getTypeSize(Count->getType());
  M.Signed = Count->getType()->isSignedIntegerOrEnumerationType();
  return true;
}

bool Reader::readOne(StringRef Name, ArrayRef<StringRef> Arguments) {
  if (Name.startswith("RETURNS"))
    return readReturns(Name, Arguments);
  if (Name == "RANGE")
    return readRange(Arguments);
  if (Name.startswith("MEMBER"))
    return readMember(Name, Arguments);
  if (Name == "MALLOCED") {
    bool Copies = S.Returns && S.Returns->Copy;
    if (Copies)
      S.Returns->Copy |= LBOX_COPY_MALLOCED;
    return require(Copies, "needs LBOX_RETURNS or LBOX_RETURNS_STRING");
  }
  if (!require(Param && isDataPointer(typeOf(Param)),
               "belongs after a parameter that points to data"))
    return false;
  if (Name.startswith("KEPT"))
    return readKept(Arguments);
  if (Name == "FILLED")
    return require((S.Copy & LBOX_COPY_OUT) && !HasReturns && !S.Filled &&
                       !contractOf(F, *Param)->Pointee,
                   "must follow LBOX_OUT(n) or LBOX_INOUT(n), once, where n is "
                   "not behind a pointer") &&
           readCount(Arguments[0], *(S.Filled = ElementCount()));
  (Name == "RELEASES" ? S.Releases : S.TakesReturned) = true;
  return require(!S.TakesReturned || !contractOf(F, *Param),
                 "takes the place of a contract") &&
         requireRoot();
}

/// Whatever order they are written in, what is returned is known first, and
/// MALLOCED comes before the members that it rules out.
bool Reader::read(ArrayRef<Mark> Marks) {
  auto Turn = [](const Mark &M) {
    StringRef Name = M.Arguments[0];
    return Name.startswith("RETURNS") ? 0 : Name == "MALLOCED" ? 1 : 2;
  };
  SmallVector<Mark> Ordered(Marks.begin(), Marks.end());
  llvm::stable_sort(
      Ordered, [&](const Mark &A, const Mark &B) { return Turn(A) < Turn(B); });
  return llvm::all_of(Ordered, [&](const Mark &M) {
    Current = &M;
    return readOne(M.Arguments[0], makeArrayRef(M.Arguments).drop_front());
  });
}

llvm::Expected<TypeLayout> lbox::layOutValue(const FunctionDecl &F,
                                             Optional<unsigned> Param) {
  if (!Param)
    return layOut(F.getReturnType(), F.getASTContext());
  QualType T = F.getParamDecl(*Param)->getType();
  unsigned Copy = contractOf(F, *Param).value_or(Contract()).Copy;
  return layOut(Copy ? T->getPointeeType() : T, F.getASTContext(),
                Copy & LBOX_COPY_RESIDENT);
}

void lbox::checkDetails(const FunctionDecl &F, Optional<unsigned> Param) {
  DiagnosticsEngine &Diags = F.getASTContext().getDiagnostics();
  Slot Plain;
  Plain.Copy = Param ? contractOf(F, *Param).value_or(Contract()).Copy : 0;
  if ((Plain.Copy & LBOX_COPY_RESIDENT) && !onlyRootCalls(F))
    report(Diags, contractMarks(F, *Param).front().Location,
           "LBOX_RESIDENT needs an entry of a compartment that only the root "
           "may call");

  auto Indices = llvm::to_vector(llvm::seq(0U, F.getNumParams()));
  Optional<Slot> First;
  for (const auto &[Declaration, Marks] : detailMarks(F, Param)) {
    Slot S = Plain;
    S.Data = cantFail(layOutValue(F, Param)).toDescriptor();
    if (!Reader(F, *Declaration, Param, Indices, S).read(Marks))
      return;
    if (!First)
      First = S;
    else if (!haveSameContract(*First, S))
      report(Diags, Marks.front().Location,
             "%0 of %1 has two different contracts")
          << (Param ? describeParameter(F, *Param) : "the result") << &F;
  }
}

void lbox::addDetails(const FunctionDecl &F, Optional<unsigned> Param,
                      ArrayRef<unsigned> Slots, Slot &S) {
  if (auto Written = detailMarks(F, Param); !Written.empty())
    Reader(F, *Written[0].Declaration, Param, Slots, S).read(Written[0].Marks);
}
