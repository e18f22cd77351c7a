PREFIX ?= /usr/local
PROGRAM := .build/release/apish
VERSION := $(shell sed -n 's/.* version: String = "\(.*\)"/\1/p' Sources/Frontends/Application/Catalog.swift)
SWIFT_FILES := Package.swift Sources Plugins Tests
FUZZ_SECONDS ?= 180

INSTALLED := bin/apish share/man/man1/apish.1 share/bash-completion/completions/apish \
	share/zsh/site-functions/_apish share/fish/vendor_completions.d/apish.fish share/doc/apish/copyright

.PHONY: all packages demo test lint format docs bench fuzz install uninstall dist clean

all: packages
	swift build -c release --product apish $$(sh .ci/link-flags)

packages:
	@sh .ci/packages

demo: all
	$(PROGRAM) --demo -f docs/examples/tour.txt

# Some tests run the commands that --print-curl prints.
test:
	@sh .ci/packages curl
	swift build --build-tests --explicit-target-dependency-import-check error -Xswiftc -warnings-as-errors
	swift test --skip-build
	swift build --scratch-path .build/foundation --target Application -Xswiftc -DALL_OF_FOUNDATION
	sh Tests/Consumer/run

lint:
	swift format lint --strict --recursive --parallel $(SWIFT_FILES)

format:
	swift format --in-place --recursive --parallel $(SWIFT_FILES)

# Writes the reference pages and the man page from the declarations, and draws the README's picture, which needs tmux.
docs: packages
	APISH_WRITE_DOCS=1 swift test -Xswiftc -warnings-as-errors --filter ReferenceTests
	.ci/draw "$(CURDIR)/.build/debug/apish" > docs/demo.svg

bench: all
	swift build -c release --product Benchmarks $$(sh .ci/link-flags)
	.build/release/Benchmarks $(PROGRAM)

fuzz: packages
	sh Tests/Fuzz/run $(FUZZ_SECONDS)

install: all
	mkdir -p $(foreach file,$(INSTALLED),"$(DESTDIR)$(PREFIX)/$(dir $(file))")
	install -s -m 755 $(PROGRAM) "$(DESTDIR)$(PREFIX)/bin/apish"
	install -m 644 docs/apish.1 "$(DESTDIR)$(PREFIX)/share/man/man1/apish.1"
	install -m 644 Sources/Frontends/Application/Resources/apish.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/apish"
	install -m 644 Sources/Frontends/Application/Resources/apish.zsh "$(DESTDIR)$(PREFIX)/share/zsh/site-functions/_apish"
	install -m 644 Sources/Frontends/Application/Resources/apish.fish "$(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/apish.fish"
	install -m 644 LICENSE "$(DESTDIR)$(PREFIX)/share/doc/apish/copyright"

uninstall:
	rm -f $(foreach file,$(INSTALLED),"$(DESTDIR)$(PREFIX)/$(file)")
	rmdir "$(DESTDIR)$(PREFIX)/share/doc/apish" 2>/dev/null || true

dist:
	rm -rf dist .build/stage
	$(MAKE) install DESTDIR=.build/stage PREFIX=/usr
	sh .ci/package .build/stage $(VERSION) dist

clean:
	rm -rf .build dist
