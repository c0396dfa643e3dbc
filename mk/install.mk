# Installing, and the tarball. Paths reach the shell as variables, so they may hold any character.

.PHONY: install uninstall dist

prefix ?= /usr/local

install: ## Install bin/wavemill and its files under prefix=; takes DESTDIR=
	@sh setup/install.sh install

uninstall: ## Remove what install put under prefix=
	@sh setup/install.sh uninstall

dist: ## Write wavemill-VERSION.tar.gz from the files that git tracks
	@sh setup/dist.sh
