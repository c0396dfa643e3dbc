# wavemill without root:  conda env create -f environment.yml && conda activate wavemill
# For an NVIDIA card with no toolkit, add:  conda install cuda-nvcc cuda-cudart-dev cuda-cccl
name: wavemill
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - charset-normalizer
  - coreutils
  - cxx-compiler
  - gnuplot
  - lua>=5.3
  - m4
  - make
  - netpbm
  - numpy
  - util-linux
  - yajl
