m4_divert(-1)
What the skeletons of users' code share. gen/kernel/macros.lua gives the constants.

wmg_each(LIST, TEXT, BETWEEN) repeats TEXT for each item of a list. In it, wmg_item is the item's number, from 1,
and wmg_field(NAME) one of its values.
m4_define(«wmg_each», «m4_define(«wmg_list», «$1»)wmg_each_from(1, wmg_value(«$1_count»), «$2», «$3»)»)
m4_define(«wmg_each_from», «m4_ifelse(m4_eval($1 <= $2), 1,
    «m4_define(«wmg_item», $1)m4_ifelse($1, 1, «», «$4»)$3«»wmg_each_from(m4_incr($1), $2, «$3», «$4»)»)»)
m4_define(«wmg_field», «wmg_expect(«$0», 1, $#)wmg_value(m4_defn(«wmg_list»)«_»wmg_item«_$1»)»)

wmg_blame(FIELD) has the compiler blame a field of the block for the next line.
m4_define(«wmg_blame», «#line 1 "the matrix's $1"»)

wmg_parameters defines the point's macros, in place of those of any header of winners that the file includes.
m4_define(«wmg_parameters», «wmg_each(«winners», «#if !(wmg_field(«has_device»))
#define wmg_field(«device»)
#endif
#include "wmg_field(«path»)"
»)wmg_each(«alias», «#undef wmg_field(«name»)
#define wmg_field(«name») wmg_field(«param»)
»)wmg_each(«param», «m4_ifelse(wmg_value(«winners_count»), 0, «», «#undef wmg_field(«name»)
»)#define wmg_field(«name») wmg_field(«value»)
»)m4_dnl»)
m4_divert(0)m4_dnl
