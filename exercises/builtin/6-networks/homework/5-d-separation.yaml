# d-separation, path by path
kind: d_separation
