/* Turns any 64-bit ids into the vertices 0 to n - 1, in time and memory that are linear in their
 * count: a hash table while the file is read, then a radix sort. */
#include "runners/graph/vertex_ids.h"

#include <stdlib.h>
#include <string.h>

/* The table is at most half full. Its address salts the hash, so no set of ids always collides. */
static wm_id_entry *entry_for(const wm_graph_file *file, uint64_t id)
{
    uint64_t hash = (id ^ (uintptr_t)file->table) * 0x9E3779B97F4A7C15u;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93u;
    for (size_t at = hash >> 32;; at++) {
        wm_id_entry *entry = &file->table[at & (file->table_room - 1)];
        if (!entry->arrival || entry->id == id)
            return entry;
    }
}

static void grow_table(wm_graph_file *file)
{
    size_t old_room = file->table_room;
    file->spare = file->table;
    file->table = NULL;
    file->table_room = old_room ? 2 * old_room : 1024;
    file->table = wm_lines_resize(&file->lines, NULL, file->table_room, sizeof *file->table);
    memset(file->table, 0, file->table_room * sizeof *file->table);
    for (size_t i = 0; i < old_room; i++)
        if (file->spare[i].arrival)
            *entry_for(file, file->spare[i].id) = file->spare[i];
    free(file->spare);
    file->spare = NULL;
}

uint32_t wm_file_mention(wm_graph_file *file, uint64_t id)
{
    if (file->vertices >= file->table_room / 2 && file->vertices < WM_FILE_VERTICES)
        grow_table(file);
    wm_id_entry *entry = entry_for(file, id);
    if (!entry->arrival) {
        if (file->vertices == WM_FILE_VERTICES)
            wm_lines_refuse(&file->lines, "the graph has more than the limit of %u vertices",
                            WM_FILE_VERTICES);
        *entry = (wm_id_entry){id, ++file->vertices};
    }
    return entry->arrival - 1;
}

static void keep_name(wm_graph_file *file, uint32_t vertex, wm_word name)
{
    if ((vertex & (vertex - 1)) == 0)
        file->name_at = wm_lines_resize(&file->lines, file->name_at, 2 * (size_t)vertex + 1,
                                        sizeof *file->name_at);
    if (file->name_bytes + name.length >= file->name_room) {
        file->name_room = 2 * (file->name_bytes + name.length) + 1;
        file->names = wm_lines_resize(&file->lines, file->names, file->name_room, 1);
    }
    file->name_at[vertex] = file->name_bytes;
    memcpy(file->names + file->name_bytes, name.text, name.length);
    file->name_bytes += name.length;
    file->names[file->name_bytes++] = '\0';
}

/* A name's id is its hash, or the next that no other name has. */
uint32_t wm_file_mention_name(wm_graph_file *file, wm_word name)
{
    uint64_t id = 0xCBF29CE484222325u;
    for (size_t i = 0; i < name.length; i++)
        id = (id ^ (unsigned char)name.text[i]) * 0x100000001B3u;
    for (;; id++) {
        uint32_t known = file->vertices, vertex = wm_file_mention(file, id);
        if (vertex == known)
            keep_name(file, vertex, name);
        const char *kept = file->names + file->name_at[vertex];
        if (strncmp(kept, name.text, name.length) == 0 && !kept[name.length])
            return vertex;
    }
}

/* Packs the entries into one half of the table, and sorts them a byte at a time between the
 * halves. */
static const wm_id_entry *sorted_entries(wm_graph_file *file)
{
    wm_id_entry *from = file->table, *to = file->table + file->table_room / 2;
    size_t count = 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < file->table_room; i++) {
        bits |= from[i].id;
        if (from[i].arrival)
            from[count++] = from[i];
    }
    for (unsigned shift = 0; shift < 64 && bits >> shift; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].id >> shift & 255) + 1]++;
        for (unsigned byte = 0; byte < 256; byte++)
            starts[byte + 1] += starts[byte];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].id >> shift & 255]++] = from[i];
        wm_id_entry *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

void wm_file_order_ids(wm_graph_file *file)
{
    const wm_id_entry *sorted = sorted_entries(file);
    file->first_id = sorted[0].id;
    if (sorted[file->vertices - 1].id - file->first_id >= file->vertices) {
        file->ids = wm_lines_resize(&file->lines, NULL, file->vertices, sizeof *file->ids);
        for (uint32_t v = 0; v < file->vertices; v++)
            file->ids[v] = sorted[v].id;
    }
    uint32_t *renumbered = wm_lines_resize(&file->lines, NULL, file->vertices, sizeof *renumbered);
    for (uint32_t v = 0; v < file->vertices; v++)
        renumbered[sorted[v].arrival - 1] = v;
    for (wm_edge *edge = file->edges; edge < file->edges + file->edge_count; edge++)
        *edge = (wm_edge){renumbered[edge->from], renumbered[edge->to]};
    free(renumbered);
    free(file->table);
    file->table = NULL;
}
