m4_dnl The worklist as a part of another family's source.
m4_include(«templates/worklist/constants.m4»)m4_dnl

wmg_backend

wmg_insert(«templates/worklist/parts/search.h»)
