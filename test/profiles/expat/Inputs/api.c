// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
// Prints what each of expat's functions and handlers gives.
#define XML_DTD 1
#include "trace.h"
#include <pthread.h>
#include <setjmp.h>

static const char document[] =
    "<?xml version='1.0' encoding='UTF-8' standalone='no'?>\n"
    "<!DOCTYPE doc PUBLIC '-//X//EN' 'doc.dtd' [\n"
    "<!ELEMENT doc (a?, (b | (c, d)+)*)> <!ELEMENT a EMPTY> <!ELEMENT b ANY>\n"
    "<!ELEMENT c (#PCDATA)> <!ELEMENT d (#PCDATA | a)*>\n"
    "<!ATTLIST doc key ID #REQUIRED kind (x | y) 'x'>\n"
    "<!ENTITY text 'a &amp; b'> <!ENTITY none ''> <!ENTITY % p 'q'>\n"
    "<!ENTITY part SYSTEM 'part.xml'> <!NOTATION gif PUBLIC 'GIF'>\n"
    "<!ENTITY picture PUBLIC '-//P//EN' 'p.gif' NDATA gif> ]>\n"
    "<doc xmlns:n='urn:n' n:a='' key='k'><?do it?><?bare?><!-- note -->\n"
    "<n:b xmlns=''>&text;&none;&unknown;<![CDATA[<raw>]]></n:b>&part;</doc>\n";

static XML_Parser traced(XML_Parser p) {
  XML_SetUserData(p, p);
  XML_SetBase(p, "base/");
  XML_SetXmlDeclHandler(p, on_xml);
  XML_SetDoctypeDeclHandler(p, on_doctype, on_mark);
  XML_SetElementDeclHandler(p, on_element);
  XML_SetAttlistDeclHandler(p, on_attlist);
  XML_SetEntityDeclHandler(p, on_entity);
  XML_SetNotationDeclHandler(p, on_notation);
  XML_SetNotStandaloneHandler(p, on_not_standalone);
  XML_SetNamespaceDeclHandler(p, on_pair, on_string);
  XML_SetElementHandler(p, on_start, on_string);
  XML_SetCharacterDataHandler(p, on_text);
  XML_SetCdataSectionHandler(p, on_mark, on_mark);
  XML_SetProcessingInstructionHandler(p, on_pair);
  XML_SetCommentHandler(p, on_string);
  XML_SetSkippedEntityHandler(p, on_skipped);
  XML_SetExternalEntityRefHandler(p, on_external);
  return p;
}

static void everything(void) {
  XML_Parser p = traced(XML_ParserCreateNS(NULL, '|'));
  XML_SetReturnNSTriplet(p, 1);
  SHOW(XML_SetParamEntityParsing(p, XML_PARAM_ENTITY_PARSING_ALWAYS));
  SHOW(XML_SetHashSalt(p, 5));
  printf("base %s\n", XML_GetBase(p));
  parse(p, document);

  puts("-- reset: no handler is left");
  SHOW(XML_ParserReset(p, "UTF-8"));
  SHOW(XML_GetUserData(p) == NULL);
  parse(p, document);

  puts("-- the other setters, a byte at a time");
  XML_ParserReset(p, NULL);
  XML_SetUserData(p, p);
  SHOW(XML_SetReparseDeferralEnabled(p, XML_FALSE));
  XML_SetStartDoctypeDeclHandler(p, on_doctype);
  XML_SetEndDoctypeDeclHandler(p, on_mark);
  XML_SetUnparsedEntityDeclHandler(p, on_unparsed);
  XML_SetStartNamespaceDeclHandler(p, on_pair);
  XML_SetEndNamespaceDeclHandler(p, on_string);
  XML_SetStartElementHandler(p, on_start);
  XML_SetEndElementHandler(p, on_string);
  XML_SetStartCdataSectionHandler(p, on_mark);
  XML_SetEndCdataSectionHandler(p, on_mark);
  XML_SetDefaultHandlerExpand(p, on_text);
  for (const char *c = document; *c; c++)
    if (!XML_Parse(p, c, 1, !c[1]))
      puts("failed");

  puts("-- buffers, one of them parsed in two parts");
  XML_ParserReset(p, NULL);
  XML_SetDefaultHandler(traced(p), on_text);
  SHOW(XML_ParseBuffer(p, 0, 0));
  int size = sizeof document - 1;
  memcpy(XML_GetBuffer(p, 100), document, 100);
  SHOW(XML_ParseBuffer(p, 40, 0));
  SHOW(XML_ParseBuffer(p, 60, 0));
  memcpy(XML_GetBuffer(p, 100000), document + 100, size - 100);
  SHOW(XML_ParseBuffer(p, size - 100, 1));
  SHOW(XML_GetBuffer(p, 1) == NULL);
  where(p);

  puts("-- a foreign DTD");
  XML_ParserReset(p, NULL);
  XML_SetParamEntityParsing(traced(p), XML_PARAM_ENTITY_PARSING_ALWAYS);
  SHOW(XML_UseForeignDTD(p, XML_TRUE));
  parse(p, "<doc>&outer;</doc>");
  XML_ParserFree(p);
}

// Names, values, texts and lists on both sides of what the glue's tray holds.
static int wanted_size, wanted_count, wrong, checked;

static void check(const char *s, size_t size) {
  wrong += size != (size_t)wanted_size || s[0] != 'x' || s[size - 1] != 'x';
  checked++;
}

static void check_text(UNUSED void *data, const char *s, int size) {
  check(s, size);
}

static void check_end(UNUSED void *data, const char *name) {
  check(name, strlen(name));
}

static void check_start(void *data, const char *name, const char **list) {
  check_end(data, name);
  int count = 0;
  for (; *list; list += 2, count++)
    wrong += atoi(list[0] + 1) != count || atoi(list[1]) != count;
  wrong += count != wanted_count;
}

static void sizes(void) {
  static char x[1740], text[8000];
  memset(x, 'x', sizeof x);
  for (int n = 1; n < 1740; n += n < 80 || n >= 1700 ? 1 : 90) {
    wanted_size = n, wanted_count = n < 80 ? n : n % 2;
    char *end = text + sprintf(text, "<%.*s", n, x);
    for (int i = 0; i < wanted_count; i++)
      end += sprintf(end, " a%d='%d'", i, i);
    end += sprintf(end, ">%.*s</%.*s>", n, x, n, x);
    XML_Parser p = XML_ParserCreate(NULL);
    XML_SetElementHandler(p, check_start, check_end);
    XML_SetCharacterDataHandler(p, check_text);
    wrong += !XML_Parse(p, text, end - text, 1);
    XML_ParserFree(p);
  }
  printf("%d wrong of %d\n", wrong, checked);
}

static XML_Parser running;

static void whose(void *data, UNUSED const char *comment) {
  puts(data == running ? "its parser" : data == &running ? "user data" : "?");
}

static int descend(XML_Parser argument, const char *context,
                   UNUSED const char *base, UNUSED const char *system_id,
                   UNUSED const char *public_id) {
  XML_Parser parent = *(XML_Parser *)argument;
  running = XML_ExternalEntityParserCreate(parent, context, NULL);
  int ok = XML_GetUserData(running) == argument &&
           XML_Parse(running, "<!---->", 7, 1);
  XML_ParserFree(running);
  running = parent;
  return ok;
}

static void arguments(void) {
  for (int use_parser = 0; use_parser < 2; use_parser++) {
    running = XML_ParserCreate_MM(NULL, NULL, "|");
    if (use_parser)
      XML_UseParserAsHandlerArg(running);
    XML_SetUserData(running, &running);
    XML_SetCommentHandler(running, whose);
    XML_SetExternalEntityRefHandler(running, descend);
    XML_SetExternalEntityRefHandlerArg(running, &running);
    const char *text = "<!DOCTYPE a [<!ENTITY e SYSTEM ''>]><a>&e;<!----></a>";
    if (!XML_Parse(running, text, strlen(text), 1))
      puts("failed");
    XML_ParserFree(running);
  }
}

static int convert(UNUSED void *data, const char *s) {
  return s[1] == 'E' && s[2] == 'U' ? 0x20ac : -1;
}

static void release(void *count) { printf("released %d\n", ++*(int *)count); }

static int on_encoding(void *count, const char *name, XML_Encoding *info) {
  for (int i = 0; i < 256; i++)
    info->map[i] = i == 0x80 ? -3 : i;
  info->data = count;
  info->convert = convert;
  info->release = release;
  return !strcmp(name, "mine");
}

static void encoding(void) {
  int count = 0;
  XML_Parser p = XML_ParserCreate("mine");
  XML_SetUnknownEncodingHandler(p, on_encoding, &count);
  parse(traced(p), "<a>a\xe9\200EU</a>");
  XML_ParserReset(p, "other");
  parse(traced(p), "<a/>");
  XML_ParserReset(p, NULL);
  SHOW(XML_SetEncoding(p, "mine"));
  parse(traced(p), "<a>\200NO</a>");
  XML_ParserFree(p);
}

static void stop(void *p, const char *text) {
  XML_DefaultCurrent(p);
  SHOW(XML_StopParser(p, *text == 's'));
  SHOW(XML_Parse(p, "<", 1, 0));
  SHOW(XML_GetBuffer(p, 1) == NULL);
  SHOW(XML_ParserReset(p, NULL));
  XML_ParserFree(p);
}

static jmp_buf escape;
static void leave(UNUSED void *p, UNUSED const char *text) {
  longjmp(escape, 1);
}

static void suspend(void) {
  XML_Parser p = traced(XML_ParserCreate(NULL));
  SHOW(XML_StopParser(p, XML_TRUE));
  SHOW(XML_ResumeParser(p));
  XML_SetCommentHandler(p, stop);
  XML_SetDefaultHandler(p, on_text);
  char text[] = "<a><!--s-->1<!--s-->2<!--s-->3<!--abort-->4</a>";
  int times = 0, status = XML_Parse(p, text, sizeof text - 1, 1);
  memset(text, 0, sizeof text);
  for (; status == XML_STATUS_SUSPENDED; times++) {
    where(p);
    status = XML_ResumeParser(p);
  }
  where(p);
  printf("suspended %d times\n", times);
  XML_ParserReset(p, NULL);
  XML_SetCommentHandler(p, leave);
  if (!setjmp(escape))
    parse(p, "<!---->");
  everything();
}

static void count_end(void *count, UNUSED const char *name) {
  ++*(long *)count;
}

static void *count_elements(UNUSED void *unused) {
  long count = 0;
  XML_Parser p = XML_ParserCreate(NULL);
  XML_SetUserData(p, &count);
  XML_SetEndElementHandler(p, count_end);
  XML_Parse(p, "<a>", 3, 0);
  for (int i = 0; i < 5000; i++)
    XML_Parse(p, "<b/>", 4, 0);
  XML_ParserFree(p);
  return (void *)(long)(count != 5000);
}

static void threads(void) {
  pthread_t thread[3];
  long failures = 0;
  for (int i = 0; i < 3; i++)
    pthread_create(&thread[i], NULL, count_elements, NULL);
  for (int i = 0; i < 3; i++) {
    void *failed;
    pthread_join(thread[i], &failed);
    failures += (long)failed;
  }
  printf("%ld wrong\n", failures);
}

static void facts(void) {
  XML_Expat_Version v = XML_ExpatVersionInfo();
  printf("%s %d.%d.%d\n", XML_ExpatVersion(), v.major, v.minor, v.micro);
  for (const XML_Feature *f = XML_GetFeatureList(); f->feature; f++)
    printf("%d %s %ld\n", f->feature, f->name, f->value);
  for (int code = -1; code < 60; code++)
    puts(text_of(XML_ErrorString(code)));

  XML_Parser p = XML_ParserCreate(NULL);
  char *s = XML_MemRealloc(p, strcpy(XML_MemMalloc(p, 5), "kept"), 5000);
  puts(s);
  XML_MemFree(p, s);
  SHOW(XML_SetAllocTrackerMaximumAmplification(p, 0.5f));
  SHOW(XML_SetAllocTrackerActivationThreshold(p, 1ULL << 40));
  SHOW(XML_SetBillionLaughsAttackProtectionMaximumAmplification(p, 1.01f));
  SHOW(XML_SetBillionLaughsAttackProtectionActivationThreshold(p, 1));
  parse(p, "<!DOCTYPE a [<!ENTITY e 'eeeeeeeeee'>]><a>&e;&e;&e;</a>");
  XML_ParserReset(p, NULL);
  for (int i = 0; i < 2; i++, XML_ParserFree(p), p = NULL) {
    SHOW(XML_Parse(p, "", -1, 0));
    SHOW(XML_Parse(p, NULL, 1, 0));
    SHOW(XML_GetErrorCode(p));
    SHOW(XML_GetBuffer(p, -1) == NULL);
    SHOW(XML_ParseBuffer(p, -1, 0));
    SHOW(XML_Parse(p, NULL, 0, 1));
    SHOW(XML_GetSpecifiedAttributeCount(p));
    where(traced(p));
  }
}

#define RUN(part) puts("== " #part), part()

int main(void) {
  RUN(everything);
  RUN(sizes);
  RUN(arguments);
  RUN(encoding);
  RUN(suspend);
  RUN(threads);
  RUN(facts);
}
