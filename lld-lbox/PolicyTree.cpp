// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// LLVM's parser is lazy, and recurses only when it is asked to skip something.
// So we visit every node ourselves, and stop at the first problem. What it
// would misread, or take in silence, is refused before it sees the text.

#include "lld-lbox/PolicyTree.h"
#include "lld-lbox/Policy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace lld;
using namespace lld::policy;

constexpr size_t maxFileSize = LBOX_MAX_POLICY_SIZE;
constexpr unsigned maxDepth = 8;
/// The parser recurses over a run of commas.
constexpr size_t maxCommas = 16384;

const Node *Node::find(StringRef childKey) const {
  auto it = find_if(children, [&](const Node &n) { return n.key == childKey; });
  return it == children.end() ? nullptr : &*it;
}

static bool isPrintable(UTF32 c) {
  return c == '\t' || (c >= ' ' && c < 0x7f) ||
         (c >= 0xa0 && c != 0xfeff && c != 0xfffe && c != 0xffff);
}

static Error checkLine(StringRef line, const Place &place) {
  for (const UTF8 *next = line.bytes_begin(); next != line.bytes_end();) {
    UTF32 c = 0;
    if (convertUTF8Sequence(&next, line.bytes_end(), &c, strictConversion) !=
            conversionOK ||
        !c)
      return place.error("this is not UTF-8 text; save the file as UTF-8");
    if (!isPrintable(c))
      return place.error("remove the control character U+" +
                         utohexstr(c, /*LowerCase=*/false, /*Width=*/4));
  }
  StringRef content = line.ltrim(" \t");
  if (!content.empty() && !content.startswith("#") &&
      line.drop_back(content.size()).contains('\t'))
    return place.error("a tab cannot indent YAML; use spaces");
  if (line.startswith("%") && !line.startswith("%YAML "))
    return place.error("unknown directive; a comment begins with '#'");
  return Error::success();
}

/// The text in UTF-8, with no byte-order mark and a newline after every line.
static Expected<std::string> normalize(MemoryBufferRef file) {
  Place place{file.getBufferIdentifier()};
  StringRef rest = file.getBuffer();
  if (rest.size() > maxFileSize)
    return place.error("a policy file may hold " + Twine(maxFileSize >> 10) +
                       " KiB at most");
  std::string converted, text;
  ArrayRef<char> bytes(rest.data(), rest.size());
  if (hasUTF16ByteOrderMark(bytes) &&
      convertUTF16ToUTF8String(bytes, converted))
    rest = converted;
  rest.consume_front("\ufeff");

  for (size_t commas = 0; !rest.empty(); ++place.line) {
    StringRef line = rest.take_front(rest.find_first_of("\r\n"));
    rest = rest.drop_front(line.size());
    rest.consume_front("\r");
    rest.consume_front("\n");
    if (Error problem = checkLine(line, place))
      return problem;
    if ((commas += line.count(',')) > maxCommas)
      return place.error("a policy file may hold " + Twine(maxCommas) +
                         " commas at most");
    text += line;
    text += '\n';
  }
  // The parser looks one character past the end of a document marker.
  return text + '\n';
}

namespace {

class TreeReader {
public:
  TreeReader(StringRef text, StringRef file)
      : text(text), latest{file}, stream(text, sources, /*ShowColors=*/false) {
    sources.setDiagHandler(noteDiagnostic, this);
  }

  Expected<Node> readDocument();

private:
  static void noteDiagnostic(const SMDiagnostic &diagnostic, void *self);
  void moveTo(const char *position);
  Place placeOf(const yaml::Node &from);
  Error syntaxError() const { return latest.error("bad YAML: " + complaint); }
  Error readScalar(const yaml::ScalarNode &from, Node &to);
  Error readMap(yaml::MappingNode &from, Node &to, unsigned depth);
  Error read(yaml::Node *from, Node &to, unsigned depth);

  StringRef text;
  const char *contentEnd = text.rtrim().end();
  /// Of the parser's complaint, or else of the last node that it gave us.
  Place latest;
  std::string complaint = "cannot read on from here";
  SourceMgr sources;
  yaml::Stream stream;
};

} // namespace

/// Where the text ends too soon, what was left open is of more use.
void TreeReader::moveTo(const char *position) {
  if (position >= text.begin() && position < contentEnd)
    latest.line = sources.FindLineNumber(SMLoc::getFromPointer(position));
}

void TreeReader::noteDiagnostic(const SMDiagnostic &diagnostic, void *self) {
  auto &reader = *static_cast<TreeReader *>(self);
  StringRef message = diagnostic.getMessage();
  reader.moveTo(diagnostic.getLoc().getPointer());
  reader.complaint = message.rtrim(".!").lower();
  if (message.contains("unexpected ':'"))
    reader.complaint += "; put a space after it, or the value in quotes";
  else if (message.contains("Unrecognized character"))
    reader.complaint = "nothing can begin with " +
                       quote({diagnostic.getLoc().getPointer(), 1}) +
                       "; remove it, or put the value in quotes";
  else if (message.contains("Block End"))
    reader.complaint = "this is out of place; check its indentation, and the "
                       "brackets and quotes before it";
}

Place TreeReader::placeOf(const yaml::Node &from) {
  if (!from.getAnchor().empty())
    moveTo(from.getAnchor().data());
  else if (!isa<yaml::NullNode>(from))
    moveTo(from.getSourceRange().Start.getPointer());
  return latest;
}

Error TreeReader::readScalar(const yaml::ScalarNode &from, Node &to) {
  // In brackets, a plain value comes with the line ends that follow it.
  StringRef raw = from.getRawValue().rtrim();
  bool isQuoted = raw.startswith("'") || raw.startswith("\"");
  if (!isQuoted && raw.contains("\u00a0"))
    return to.place.error("a no-break space is no space to YAML; retype it");
  if (raw.startswith("\u2018") || raw.startswith("\u201c"))
    return to.place.error("curly quotes are no quotes to YAML; retype them");
  if (raw.contains('\n'))
    return to.place.error(quote(raw.split('\n').first) +
                          " runs on into the next line; is a comma, colon, "
                          "dash or quote missing?");
  SmallString<64> storage;
  to.text = (isQuoted ? from.getValue(storage) : raw).str();
  if (isQuoted || !yaml::isNull(raw))
    to.kind = Node::Scalar;
  return Error::success();
}

Error TreeReader::readMap(yaml::MappingNode &from, Node &to, unsigned depth) {
  to.kind = Node::Map;
  StringMap<unsigned> lines;
  for (yaml::KeyValueNode &pair : from) {
    Node key, value;
    if (Error problem = read(pair.getKey(), key, depth + 1))
      return problem;
    if (key.text.empty())
      return key.place.error("expected a word before the colon");
    auto [earlier, isNew] = lines.try_emplace(key.text, key.place.line);
    if (!isNew)
      return key.place.error("duplicate key " + quote(key.text) +
                             "; the first is on line " +
                             Twine(earlier->second));
    if (Error problem = read(pair.getValue(), value, depth + 1))
      return problem;
    value.key = std::move(key.text);
    value.keyPlace = key.place;
    to.children.push_back(std::move(value));
  }
  return Error::success();
}

Error TreeReader::read(yaml::Node *from, Node &to, unsigned depth) {
  if (!from || stream.failed())
    return syntaxError();
  to.place = placeOf(*from);
  if (isa<yaml::AliasNode>(from) || !from->getAnchor().empty() ||
      !from->getRawTag().empty())
    return to.place.error("a policy cannot use anchors, aliases or tags; write "
                          "the value out, in quotes if it begins with &, * or "
                          "!");
  if (isa<yaml::MappingNode, yaml::SequenceNode>(from) && depth == maxDepth)
    return to.place.error("lists and maps may nest " + Twine(maxDepth) +
                          " deep at most");

  if (auto *scalar = dyn_cast<yaml::ScalarNode>(from)) {
    if (Error problem = readScalar(*scalar, to))
      return problem;
  } else if (auto *block = dyn_cast<yaml::BlockScalarNode>(from)) {
    to.kind = Node::Scalar;
    to.text = block->getValue().str();
    if (StringRef(to.text).contains('\n'))
      return to.place.error("this value holds a line end; put it on one line");
  } else if (auto *map = dyn_cast<yaml::MappingNode>(from)) {
    if (Error problem = readMap(*map, to, depth))
      return problem;
  } else if (auto *list = dyn_cast<yaml::SequenceNode>(from)) {
    to.kind = Node::List;
    for (yaml::Node &item : *list)
      if (Error problem = read(&item, to.children.emplace_back(), depth + 1))
        return problem;
  }
  return stream.failed() ? syntaxError() : Error::success();
}

Expected<Node> TreeReader::readDocument() {
  Node root;
  yaml::document_iterator document = stream.begin();
  if (Error problem = read(document->getRoot(), root, 0))
    return problem;
  if (++document != stream.end())
    if (const yaml::Node *more = document->getRoot(); more && !stream.failed())
      return placeOf(*more).error(
          "a policy file holds one YAML document, and this is past its end; "
          "give another its own file and --lbox-policy");
  // The parser takes some bad tokens for the end of the text.
  if (stream.failed() || !yaml::scanTokens(text))
    return syntaxError();
  return root;
}

Expected<Node> policy::readTree(MemoryBufferRef file) {
  Expected<std::string> text = normalize(file);
  if (!text)
    return text.takeError();
  return TreeReader(*text, file.getBufferIdentifier()).readDocument();
}
