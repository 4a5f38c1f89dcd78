out.o: a.c b\ c.h \
  C:/d/e.h $$f \#g h\:i # A comment.

b\ c.h:
C:\out.o x.o : d:\e\f.h
