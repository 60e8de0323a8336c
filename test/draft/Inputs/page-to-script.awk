# Turns a page of the manual into a script. Its sh blocks are run and its diff
# blocks applied. Each line of a plain block is added to the file "quoted".
/^## lbox-draft/ { exit }
/^```/ && kind != "" { if (kind != "sh") print "END-OF-BLOCK"; kind = ""; next }
/^```sh/ { kind = "sh"; next }
/^```diff/ { kind = "diff"; print "patch -s -p0 --fuzz=0 <<'END-OF-BLOCK'"; next }
/^```/ { kind = "text"; print "cat >> quoted <<'END-OF-BLOCK'"; next }
kind == "sh" && sub(/ # fails$/, "") { print "if " $0 "; then exit 1; fi"; next }
kind != "" { print }
