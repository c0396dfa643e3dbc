m4_dnl A backend inside another family's source, where its own family has no part.m4.
wmg_backend
