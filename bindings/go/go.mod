// A replacement must bear the path of the module that it replaces.
module codeberg.org/vula/highctidh

go 1.19
