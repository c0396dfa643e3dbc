-- The names of the literature, by backend, where the label that the CSVs keep differs.

return { glfq = "G-LFQ", gwfq = "G-WFQ" }
