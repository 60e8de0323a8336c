/* SPDX-License-Identifier: MIT */
/*
 * All that crosses between the root's glue and expat's compartment. Here an
 * XML_Parser is the library's own, which the application never sees.
 */
#ifndef LBOX_EXPAT_GATES_H
#define LBOX_EXPAT_GATES_H

#include <lbox/glue.h>

#include <lbox/expat.h>

#define ENTRY(...) LBOX_PROFILE_ENTRY("expat", __VA_ARGS__)
#define CALLBACK LBOX_CALLBACK("expat")

/* The events whose handler is set by XML_Set<name>Handler(parser, handler). */
#define EVENTS(X)                                                              \
  X(StartElement)                                                              \
  X(EndElement)                                                                \
  X(CharacterData)                                                             \
  X(ProcessingInstruction)                                                     \
  X(Comment)                                                                   \
  X(StartCdataSection)                                                         \
  X(EndCdataSection)                                                           \
  X(Default)                                                                   \
  X(StartDoctypeDecl)                                                          \
  X(EndDoctypeDecl)                                                            \
  X(ElementDecl)                                                               \
  X(AttlistDecl)                                                               \
  X(EntityDecl)                                                                \
  X(UnparsedEntityDecl)                                                        \
  X(NotationDecl)                                                              \
  X(StartNamespaceDecl)                                                        \
  X(EndNamespaceDecl)                                                          \
  X(NotStandalone)                                                             \
  X(ExternalEntityRef)                                                         \
  X(SkippedEntity)                                                             \
  X(XmlDecl)

#define NUMBER(name) ON_##name,
enum event { EVENTS(NUMBER) ON_DefaultExpand, ON_UnknownEncoding };

/* XML_<name>(parser, value): result, fault value, name, type, contract. */
#define SETTINGS(X)                                                            \
  X(enum XML_Status, XML_STATUS_ERROR, SetEncoding, const char *, LBOX_STRING) \
  X(enum XML_Status, XML_STATUS_ERROR, SetBase, const char *, LBOX_STRING)     \
  X(enum XML_Status, XML_STATUS_ERROR, StopParser, XML_Bool, )                 \
  X(int, 0, SetParamEntityParsing, enum XML_ParamEntityParsing, )              \
  X(int, 0, SetHashSalt, unsigned long, )                                      \
  X(XML_Bool, 0, SetBillionLaughsAttackProtectionMaximumAmplification,         \
    float, )                                                                   \
  X(XML_Bool, 0, SetBillionLaughsAttackProtectionActivationThreshold,          \
    unsigned long long, )                                                      \
  X(XML_Bool, 0, SetAllocTrackerMaximumAmplification, float, )                 \
  X(XML_Bool, 0, SetAllocTrackerActivationThreshold, unsigned long long, )     \
  X(XML_Bool, 0, SetReparseDeferralEnabled, XML_Bool, )

/* XML_<name>(parser): result, fault value, name. */
#define QUERIES(X)                                                             \
  X(enum XML_Error, XML_ERROR_UNEXPECTED_STATE, GetErrorCode)                  \
  X(enum XML_Status, XML_STATUS_ERROR, ResumeParser)                           \
  X(XML_Size, 0, GetCurrentLineNumber)                                         \
  X(XML_Size, 0, GetCurrentColumnNumber)                                       \
  X(int, -1, GetSpecifiedAttributeCount)                                       \
  X(int, -1, GetIdAttributeIndex)

/* expat.h declares some of the settings only if XML_DTD is defined. */
#define DECLARE_SETTING(result, fault, name, type, contract)                   \
  result XML_##name(XML_Parser parser, type value);                            \
  ENTRY(fault) result lbox_expat_##name(XML_Parser parser, type value contract);
#define DECLARE_QUERY(result, fault, name)                                     \
  ENTRY(fault) result lbox_expat_##name(XML_Parser parser);
SETTINGS(DECLARE_SETTING)
QUERIES(DECLARE_QUERY)

/* Where the current event is, in the document and in the library's buffer. */
struct place {
  XML_Index index;
  int count, offset, size;
};

ENTRY(0)
XML_Parser lbox_expat_create(const char *encoding LBOX_STRING,
                             const char *separator LBOX_IN(1));
ENTRY(0)
XML_Parser lbox_expat_create_child(XML_Parser parent,
                                   const char *context LBOX_STRING,
                                   const char *encoding LBOX_STRING);
ENTRY(0)
XML_Bool lbox_expat_reset(XML_Parser parser, const char *encoding LBOX_STRING);
ENTRY() void lbox_expat_free(XML_Parser parser);
ENTRY() void lbox_expat_watch(XML_Parser parser, enum event event, bool on);
ENTRY(XML_ERROR_UNEXPECTED_STATE)
enum XML_Error lbox_expat_use_foreign_dtd(XML_Parser parser, XML_Bool on);
ENTRY() void lbox_expat_use_triplets(XML_Parser parser, int on);
ENTRY() void lbox_expat_default_current(XML_Parser parser);

/* size is what there is to copy of length, which may be anything. */
ENTRY(XML_STATUS_ERROR)
enum XML_Status lbox_expat_parse(XML_Parser parser,
                                 const char *data LBOX_IN(size), int size,
                                 int length, int is_final);
ENTRY(0) uintptr_t lbox_expat_get_buffer(XML_Parser parser, int length);
ENTRY(XML_STATUS_ERROR)
enum XML_Status lbox_expat_parse_buffer(XML_Parser parser, uintptr_t buffer,
                                        const char *data LBOX_IN(size),
                                        int size, int length, int is_final);

ENTRY((struct place){-1, 0, -1, 0})
struct place lbox_expat_locate(XML_Parser parser);
ENTRY()
void lbox_expat_copy_input(XML_Parser parser, char *copy LBOX_OUT(size),
                           int size);
ENTRY((XML_ParsingStatus){XML_FINISHED, XML_FALSE})
XML_ParsingStatus lbox_expat_status(XML_Parser parser);
ENTRY(0) LBOX_RETURNS_STRING const char *lbox_expat_base(XML_Parser parser);
ENTRY(0) LBOX_RETURNS_STRING const char *lbox_expat_error(enum XML_Error code);
ENTRY(0) LBOX_RETURNS_STRING const char *lbox_expat_version(void);
ENTRY((XML_Expat_Version){0, 0, 0})
XML_Expat_Version lbox_expat_version_info(void);
ENTRY(XML_FEATURE_END)
enum XML_FeatureEnum lbox_expat_feature(int index,
                                        const char **name LBOX_RETURNS_STRING,
                                        long *value LBOX_OUT(1));

/*
 * The events. None says which parser it is for: the root knows. Those with a
 * first parameter that is not used are the library's handlers as they stand.
 */
#define STRING(name) const char *name LBOX_STRING

CALLBACK void lbox_expat_on_start(STRING(name),
                                  const char **attributes LBOX_STRING_LIST);
CALLBACK void lbox_expat_on_end(STRING(name));
CALLBACK void lbox_expat_on_text(const char *text LBOX_IN(size), int size);
CALLBACK void lbox_expat_on_ProcessingInstruction(void *unused, STRING(target),
                                                  STRING(data));
CALLBACK void lbox_expat_on_Comment(void *unused, STRING(data));
CALLBACK void lbox_expat_on_StartCdataSection(void *unused);
CALLBACK void lbox_expat_on_EndCdataSection(void *unused);
CALLBACK void lbox_expat_on_Default(void *unused,
                                    const char *text LBOX_IN(size), int size);
CALLBACK void lbox_expat_on_StartDoctypeDecl(void *unused, STRING(name),
                                             STRING(system_id),
                                             STRING(public_id), int has_subset);
CALLBACK void lbox_expat_on_EndDoctypeDecl(void *unused);
CALLBACK void lbox_expat_on_AttlistDecl(void *unused, STRING(element),
                                        STRING(name), STRING(type),
                                        STRING(preset), int is_required);
CALLBACK void lbox_expat_on_EntityDecl(void *unused, STRING(name),
                                       int is_parameter,
                                       const char *value LBOX_IN(size),
                                       int size, STRING(base),
                                       STRING(system_id), STRING(public_id),
                                       STRING(notation));
CALLBACK void lbox_expat_on_UnparsedEntityDecl(void *unused, STRING(name),
                                               STRING(base), STRING(system_id),
                                               STRING(public_id),
                                               STRING(notation));
CALLBACK void lbox_expat_on_NotationDecl(void *unused, STRING(name),
                                         STRING(base), STRING(system_id),
                                         STRING(public_id));
CALLBACK void lbox_expat_on_StartNamespaceDecl(void *unused, STRING(prefix),
                                               STRING(uri));
CALLBACK void lbox_expat_on_EndNamespaceDecl(void *unused, STRING(prefix));
CALLBACK int lbox_expat_on_NotStandalone(void *unused);
CALLBACK int lbox_expat_on_ExternalEntityRef(XML_Parser unused, STRING(context),
                                             STRING(base), STRING(system_id),
                                             STRING(public_id));
CALLBACK void lbox_expat_on_SkippedEntity(void *unused, STRING(name),
                                          int is_parameter);
CALLBACK void lbox_expat_on_XmlDecl(void *unused, STRING(version),
                                    STRING(encoding), int standalone);

/* The nodes of a content model, breadth first. */
CALLBACK void lbox_expat_on_model(STRING(name),
                                  const XML_Content *nodes LBOX_IN(count)
                                      LBOX_MEMBER_STRING(name)
                                          LBOX_MEMBER_PRIVATE(children),
                                  unsigned count);

enum { ENCODING_REFUSED, ENCODING_MAPPED, ENCODING_CONVERTED };
CALLBACK int lbox_expat_on_encoding(STRING(name), int *map LBOX_OUT(256));
/* The first byte of the character is the lowest. */
CALLBACK int lbox_expat_on_convert(uint32_t bytes);
CALLBACK void lbox_expat_on_release(void);

/*
 * Tags and text are most of a document, and are short. For those a contract
 * costs more than the parsing, so they cross in a tray: memory from lbox_alloc
 * that the root copies before it looks. What does not fit goes as above.
 */
enum { TRAY_STRINGS = 128, TRAY_WORDS = 216 };
struct tray {
  /* Where in the words each attribute's name and value begins. */
  uint16_t starts[TRAY_STRINGS];
  uint64_t words[TRAY_WORDS];
};

ENTRY() void lbox_expat_use_tray(XML_Parser parser, struct tray *tray);
CALLBACK void lbox_expat_on_short_start(size_t start, size_t end, size_t count);
CALLBACK void lbox_expat_on_short_end(size_t start, size_t end);
CALLBACK void lbox_expat_on_short_text(size_t start, size_t end);

#endif
