package given

import (
	"fmt"
	"slices"
	"testing"
)

func TestToolsOwnTheirFolders(t *testing.T) {
	owned := []string{
		"game/Library/a.cs", "game/Temp/b", "fw/Debug/subdir.mk", "fw/build/CMakeCache.txt", "fw/build/config/sdk.h",
		"cpu/cpu.srcs/sources_1/ip/ram/ram.v", "docs/api/element-list", "docs/api/a/B.html", "talk_files/libs/a.js",
		"soc/app/create-this-app", "soc/app/Makefile", "soc/nios/nios_inst.vhd", "game/Assembly-CSharp.csproj",
		"vga/impl/pnr/vga.pin.html", "UpgradeLog2.htm", "latex/doxygen.sty", "latex/Makefile",
	}
	own := []string{
		"game/ProjectSettings/ProjectVersion.txt", "game/Assets/Library/Book.cs", "Library/Book.cs", "fw/.cproject",
		"cpu/cpu.xpr", "cpu/cpu.srcs/sources_1/new/alu.v", "docs/api/notes.md", "talk.qmd", "my_files/a.js",
		"CMakeCache.txt", "main.c", "doxygen.css", "index.html", "soc/nios.sopcinfo", "soc/app/main.c",
		"vga/vga.gprj", "vga/src/top.v", "impl/a.v", "shop.sln", "UpgradeLogic.cs", "shop/shop.csproj",
	}
	paths := slices.Concat(owned, own)
	for i, got := range ToolOwned(paths) {
		if got != (i < len(owned)) {
			t.Errorf("%s: got %t", paths[i], got)
		}
	}
}

func TestAHeaderThatTheTeamUsesIsNoSign(t *testing.T) {
	for edited, want := range map[int]Verdict{0: Vendored, 100: Own} {
		var files []*File
		for i := range 3 {
			clues := ReadClues("a.c", []byte("// Copyright 2015 Robot League\n"))
			files = append(files, &File{Path: fmt.Sprintf("lib/f%d.c", i), Clues: clues, Lines: 200, Edits: &Edits{}})
		}
		*files[1].Edits, *files[2].Edits = Edits{4, edited}, Edits{4, edited}
		Judge([]Arrival{{Year: 2026, Files: files}}, []string{"Ana Lima"})
		if files[0].Verdict != want {
			t.Errorf("with %d lines added to the others: got %d, want %d", edited, files[0].Verdict, want)
		}
	}
}

func FuzzReadClues(f *testing.F) {
	f.Add("a.js", []byte("/*! Slider v1.2.0 | (c) Acme */"))
	f.Add("package.json", []byte(`{"author": "Acme", "homepage": "x", "files": []}`))
	f.Fuzz(func(t *testing.T, file string, content []byte) {
		if notice := ReadClues(file, content).Notice; len(notice) > maxNoticeBytes {
			t.Errorf("the notice has %d bytes", len(notice))
		}
	})
}
