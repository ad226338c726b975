# `make install`, `make uninstall` and `make deb`.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
INSTALLED = bin/kiln include/kiln.h lib/libkiln.so lib/$(SONAME) lib/pkgconfig/kiln.pc \
            lib/cmake/kiln/kilnConfig.cmake lib/cmake/kiln/kilnConfigVersion.cmake \
            share/man/man1/kiln.1 share/doc/kiln/copyright
FILL_IN = sed 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/'

.PHONY: install uninstall deb
install: build
	install -d $(foreach folder,$(sort $(dir $(INSTALLED))),"$(ROOT)/$(folder)")
	install -s $(BUILD)/kiln "$(ROOT)/bin/kiln"
	install -s -m 644 $(BUILD)/libkiln.so "$(ROOT)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(ROOT)/lib/libkiln.so"
	install -m 644 include/kiln.h "$(ROOT)/include/kiln.h"
	cat LICENSE NOTICE >"$(ROOT)/share/doc/kiln/copyright"
	$(FILL_IN) packaging/kiln.pc >"$(ROOT)/lib/pkgconfig/kiln.pc"
	$(FILL_IN) packaging/kilnConfig.cmake >"$(ROOT)/lib/cmake/kiln/kilnConfig.cmake"
	$(FILL_IN) packaging/kilnConfigVersion.cmake >"$(ROOT)/lib/cmake/kiln/kilnConfigVersion.cmake"
	$(FILL_IN) packaging/kiln.1 >"$(ROOT)/share/man/man1/kiln.1"

uninstall:
	rm -f $(foreach file,$(INSTALLED),"$(ROOT)/$(file)")
	rm -fd "$(ROOT)/lib/cmake/kiln" "$(ROOT)/share/doc/kiln"

ARCHITECTURE = $(shell dpkg --print-architecture)
GLIBC = $(lastword $(shell getconf GNU_LIBC_VERSION))
deb: build
	rm -rf $(BUILD)/deb
	umask 022 && MAKEFLAGS= $(MAKE) -s install DESTDIR=$(abspath $(BUILD))/deb PREFIX=/usr && install -d $(BUILD)/deb/DEBIAN
	gzip -9n $(BUILD)/deb/usr/share/man/man1/kiln.1
	$(FILL_IN) packaging/control | sed 's/@ARCHITECTURE@/$(ARCHITECTURE)/; s/@GLIBC@/$(GLIBC)/' >$(BUILD)/deb/DEBIAN/control
	echo 'activate-noawait ldconfig' >$(BUILD)/deb/DEBIAN/triggers
	dpkg-deb --root-owner-group -Zgzip --build $(BUILD)/deb $(BUILD)/kiln_$(VERSION)_$(ARCHITECTURE).deb
